package dev.sinter.files.access;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The moves that put one write in place. They are on disk before the first is made, so that whoever finds them after
 * a crash can take them back. Old data moves to the folder {@code old} of the write's own folder, and new data comes
 * from {@code new}.
 */
record Journal(Path target, Path work, List<Move> moves) {
    /** One file or folder, named from the target down, that enters or leaves the target. */
    record Move(boolean enters, String name) {}

    static Journal read(Path file, Path target) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(Files.readAllBytes(file)));
        String work = in.readUTF();
        boolean sound = WriteArea.isWork(work);
        List<Move> moves = new ArrayList<>();
        for (int count = in.readInt(); count > 0; count--) {
            Move move = new Move(in.readBoolean(), in.readUTF());
            sound &= staysWithin(target, move.name)
                    && staysWithin(file.resolveSibling(work), "new/" + move.name)
                    && staysWithin(file.resolveSibling(work), "old/" + move.name);
            moves.add(move);
        }
        if (!sound || moves.isEmpty()) {
            throw new IOException("the journal " + file + " is damaged");
        }
        return new Journal(target, file.resolveSibling(work), moves);
    }

    private static boolean staysWithin(Path folder, String name) {
        Path path = folder.resolve(name);
        if (!path.startsWith(folder) || !path.equals(path.normalize())) {
            return false;
        }
        for (; path.startsWith(folder); path = Disk.parent(path)) {
            if (Files.isSymbolicLink(path)) {
                return false;
            }
        }
        return true;
    }

    void write(Path file, Disk disk) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream data = new DataOutputStream(bytes);
        data.writeUTF(Disk.name(work));
        data.writeInt(moves.size());
        for (Move move : moves) {
            data.writeBoolean(move.enters);
            data.writeUTF(move.name);
        }
        Path draft = work.resolve("journal");
        try (OutputStream out = disk.createFile(draft)) {
            bytes.writeTo(out);
        }
        Disk.force(work);
        disk.move(draft, file);
        Disk.force(Disk.parent(file));
        Disk.force(Disk.parent(Disk.parent(file)));
    }

    void apply(Disk disk) throws IOException {
        for (Move move : moves) {
            disk.move(from(move), to(move));
        }
        force();
    }

    /** Whether the last move has been made, which always brings new data in. */
    boolean isComplete() {
        return !Disk.exists(from(moves.get(moves.size() - 1)));
    }

    /** Takes back the moves that were made, and says whether all old data is back. It can be repeated. */
    boolean undo(Disk disk) throws IOException {
        boolean restored = true;
        for (int i = moves.size() - 1; i >= 0; i--) {
            Move move = moves.get(i);
            if (Disk.exists(to(move)) && !Disk.exists(from(move))) {
                disk.move(to(move), from(move));
            }
            restored &= move.enters || !Disk.exists(to(move));
        }
        force();
        return restored;
    }

    /** Removes the folders that the moves have left empty. */
    void removeEmptyFolders() {
        for (Move move : moves) {
            Path folder = target.resolve(move.name).getParent();
            while (folder != null && folder.startsWith(target) && !folder.equals(target) && Disk.tidy(folder)) {
                folder = folder.getParent();
            }
        }
    }

    private void force() {
        Set<Path> folders = new HashSet<>();
        for (Move move : moves) {
            folders.add(Disk.parent(target.resolve(move.name)));
        }
        folders.forEach(Disk::force);
    }

    private Path from(Move move) {
        return (move.enters ? work.resolve("new") : target).resolve(move.name);
    }

    private Path to(Move move) {
        return (move.enters ? target : work.resolve("old")).resolve(move.name);
    }
}
