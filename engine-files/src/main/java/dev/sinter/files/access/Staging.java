package dev.sinter.files.access;

import dev.sinter.context.Cancellation;
import dev.sinter.files.access.Journal.Move;
import dev.sinter.transaction.Transaction;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One write: a file or folder that grows under a hidden name, and then takes its place at the target wholly or not at
 * all. Names are relative to the target, with slashes; the empty name is the target itself. Files may be created from
 * several threads.
 */
public final class Staging implements NewFiles, AutoCloseable {
    /** The file that ends every write of a folder. */
    public static final String MARKER = "_SUCCESS";

    /** A file that is dated further ahead than this was not dated by a write that has just ended. */
    private static final long MAX_AHEAD_MILLIS = 60_000;

    private final String id = UUID.randomUUID().toString();
    private final WriteArea area;
    private final Disk disk;
    private final FileAccess access;
    private final Cancellation cancellation;
    private final Path work;
    private final Path staged;
    private final Path attempts;
    private final NewFolders folders;
    private @Nullable PathLock owner;

    /** Looks at the target while no other write can change it. */
    @FunctionalInterface
    public interface Decision<T> {
        T on(Path target) throws IOException;
    }

    public Staging(Path path, Disk disk, FileAccess access, Cancellation cancellation) throws IOException {
        Transaction.refuseIfOpen(cancellation, "A write to the files at " + path);
        this.area = WriteArea.forWriting(path, access);
        this.access = access;
        this.disk = disk;
        this.cancellation = cancellation;
        this.work = area.folder().resolve(id);
        this.staged = work.resolve("new");
        this.attempts = work.resolve("attempts");
        this.folders = new NewFolders(staged, disk);
    }

    /** The one name under which all writers and readers know a path, which need not exist. */
    static Path resolve(Path path) throws IOException {
        Path absolute = path.toAbsolutePath();
        Path parent = absolute.getParent();
        try {
            return absolute.toRealPath();
        } catch (FileSystemException e) {
            if (parent == null) {
                throw e;
            }
            Path named = resolve(parent).resolve(Disk.name(absolute)).normalize();
            // A link's folder is missing for a moment while it is exchanged, and after a crash at that moment.
            if (Files.isSymbolicLink(named)) {
                Path linked =
                        named.resolveSibling(Files.readSymbolicLink(named)).normalize();
                return Disk.exists(WriteArea.beside(linked).journal()) ? linked : named;
            }
            return named;
        }
    }

    static Path resolveIfPossible(Path path) {
        try {
            return resolve(path);
        } catch (IOException e) {
            return path;
        }
    }

    @Override
    public Path target() {
        return area.target();
    }

    @Override
    public String id() {
        return id;
    }

    /** Clears away what dead writers have left, and looks at the target. */
    public <T> T begin(Decision<T> decision) throws IOException {
        TargetLock lock = TargetLock.take(area, disk, access, cancellation);
        try (lock) {
            area.sweep(disk);
            T decided = decision.on(area.target());
            owner = PathLock.tryTake(area.folder().resolve(id + ".lock"));
            if (owner == null) {
                throw new IOException(area.folder() + " was removed");
            }
            disk.createFolder(work);
            return decided;
        }
    }

    @Override
    public DiskFile create(String name) throws IOException {
        try {
            return disk.createFile(
                    name.isEmpty() ? staged : staged.resolve(folders.placeFor(name)), this::checkNotSweptAway);
        } catch (NoSuchFileException e) {
            checkNotSweptAway();
            throw e;
        }
    }

    /** The work on a partition lies in its table's folder, and goes with that when it is replaced. */
    private void checkNotSweptAway() {
        Transaction transaction = Transaction.of(cancellation);
        if (transaction != null && !Disk.exists(work)) {
            throw transaction.lose();
        }
    }

    /** Lets other processes write files, of which only those that are then adopted count. */
    public Attempts openAttempts() throws IOException {
        disk.createFolder(attempts);
        return new Attempts(attempts.toUri(), area.target().toUri(), id);
    }

    /** Makes a finished file of an attempt part of this write. */
    public void adopt(String attempt, String file, String name) throws IOException {
        disk.move(attempts.resolve(attempt).resolve(file), staged.resolve(folders.placeFor(name)));
    }

    /**
     * Moves what was written into the target, unless the statement has read files there that have changed since.
     *
     * @param replaced gives the names that are to leave the target, or nothing if the write is not wanted any more
     */
    public boolean commit(Decision<Optional<List<String>>> replaced) throws IOException {
        forceFolders();
        Transaction transaction = Transaction.of(cancellation);
        if (transaction != null) {
            transaction.lockTargets();
        }
        TargetLock lock = TargetLock.take(area, disk, access, cancellation);
        try (lock) {
            checkNotSweptAway();
            List<String> leaving = replaced.on(area.target()).orElse(null);
            if (leaving == null) {
                return false;
            }
            Path target = area.target();
            if (transaction != null) {
                transaction.commitFiles(target);
            }
            if (!leaving.contains("")) {
                folders.keepApartFrom(target);
            }
            for (String name : leaving) {
                keepPermissions(name);
            }
            keepTimeMoving(Disk.isFile(staged) ? "" : MARKER);
            cancellation.check();
            if (Disk.isFile(staged) && !leaving.isEmpty() && disk.replace(staged, target)) {
                Disk.force(Disk.parent(target));
            } else {
                apply(new Journal(target, work, moves(leaving)));
            }
            if (transaction != null) {
                transaction.wroteFiles();
            }
            return true;
        }
    }

    private void forceFolders() throws IOException {
        try (DiskForces forces = new DiskForces()) {
            for (String folder : folders.created()) {
                forces.add(() -> Disk.force(staged.resolve(folder)));
            }
            forces.await(cancellation);
        }
    }

    /** Readers tell a file's versions apart by their times, and the system's clock for files moves in steps. */
    private void keepTimeMoving(String name) throws IOException {
        Path old = area.target().resolve(name);
        Path fresh = staged.resolve(name);
        if (Disk.isFile(old) && Disk.isFile(fresh)) {
            long before = Files.getLastModifiedTime(old).toMillis();
            long ahead = before - Files.getLastModifiedTime(fresh).toMillis();
            if (ahead >= 0 && ahead < MAX_AHEAD_MILLIS) {
                Files.setLastModifiedTime(fresh, FileTime.fromMillis(before + 1));
            }
        }
    }

    private void apply(Journal journal) throws IOException {
        for (Move move : journal.moves()) {
            access.check(area.target().resolve(move.name()));
        }
        try {
            journal.write(area.journal(), disk);
            journal.apply(disk);
        } catch (IOException | RuntimeException e) {
            try {
                area.recover(disk);
            } catch (IOException again) {
                e.addSuppressed(again);
            }
            throw e;
        }
        try {
            area.recover(disk);
        } catch (IOException e) {
            System.getLogger("dev.sinter.files")
                    .log(System.Logger.Level.DEBUG, "The next read or write removes the journal", e);
        }
    }

    /** What was private stays private when it is replaced. */
    private void keepPermissions(String name) throws IOException {
        Path old = area.target().resolve(name);
        Path fresh = staged.resolve(name);
        if (Disk.isLocal(old) && Disk.exists(fresh) && Disk.isFolder(old) == Disk.isFolder(fresh)) {
            PosixFileAttributeView view = Files.getFileAttributeView(old, PosixFileAttributeView.class);
            if (view != null && !view.readAttributes().permissions().equals(Files.getPosixFilePermissions(fresh))) {
                Files.setPosixFilePermissions(fresh, view.readAttributes().permissions());
            }
        }
    }

    private List<Move> moves(List<String> leaving) throws IOException {
        boolean whole = movesFolders();
        List<Move> moves = new ArrayList<>();
        for (String name : leaving) {
            leave(name, whole, moves);
        }
        Set<String> gone = new HashSet<>(leaving);
        if (!gone.contains("") && Disk.exists(area.target().resolve(MARKER))) {
            moves.add(new Move(false, MARKER));
        }
        enter("", false, gone, whole, moves);
        if (moves.remove(new Move(true, MARKER))) {
            moves.add(new Move(true, MARKER));
        }
        return moves;
    }

    private void leave(String name, boolean whole, List<Move> moves) throws IOException {
        Path path = area.target().resolve(name);
        if (!Disk.isFolder(path) || (whole && !area.folder().startsWith(path))) {
            moves.add(new Move(false, name));
            return;
        }
        for (Path entry : Disk.entries(path)) {
            if (!entry.equals(area.folder())) {
                leave(below(name, entry), whole, moves);
            }
        }
    }

    private void enter(String name, boolean cleared, Set<String> gone, boolean whole, List<Move> moves)
            throws IOException {
        Path path = area.target().resolve(name);
        boolean free = cleared || gone.contains(name) || !Disk.exists(path);
        if (!Disk.isFolder(staged.resolve(name))
                || (whole && free && !area.folder().startsWith(path))) {
            moves.add(new Move(true, name));
            return;
        }
        for (Path entry : Disk.entries(staged.resolve(name))) {
            enter(below(name, entry), free, gone, whole, moves);
        }
    }

    private static String below(String name, Path entry) {
        return name.isEmpty() ? Disk.name(entry) : name + "/" + Disk.name(entry);
    }

    /** Archives and object stores move a folder without what it holds, or not at all. */
    private boolean movesFolders() throws IOException {
        if (Disk.isLocal(work)) {
            return true;
        }
        disk.createFolder(work.resolve("probe"));
        disk.createFile(work.resolve("probe/file")).close();
        try {
            disk.move(work.resolve("probe"), work.resolve("moved"));
        } catch (IOException | UnsupportedOperationException e) {
            return false;
        }
        return Disk.exists(work.resolve("moved/file"));
    }

    /** Deletes the old data after a commit, and the new data without one. What stays is swept by a later write. */
    @Override
    public void close() {
        PathLock held = owner;
        try (held) {
            // A journal may be this write's, which then still needs its folder.
            if (held != null && !isJournaled()) {
                if (Disk.exists(attempts)) {
                    // An attempt that is still running can add nothing to a folder that has moved.
                    disk.move(attempts, work.resolve("abandoned"));
                }
                disk.delete(work);
            }
        } catch (IOException e) {
            System.getLogger("dev.sinter.files").log(System.Logger.Level.DEBUG, "A later write removes " + work, e);
        }
        if (!Disk.tidy(area.folder())) {
            removeStrayLocks();
            Disk.tidy(area.folder());
        }
    }

    /** A fault while a lock is taken leaves its file, which only a holder of the lock may delete. */
    private void removeStrayLocks() {
        for (String name : List.of(id + ".lock", "lock")) {
            Path file = area.folder().resolve(name);
            try {
                PathLock stray = Disk.exists(file) ? PathLock.tryTake(file) : null;
                if (stray != null) {
                    stray.close();
                }
            } catch (IOException e) {
                System.getLogger("dev.sinter.files").log(System.Logger.Level.DEBUG, "A later write removes " + file, e);
            }
        }
    }

    private boolean isJournaled() throws IOException {
        try {
            return Disk.exists(area.journal())
                    && Journal.read(area.journal(), area.target()).work().equals(work);
        } catch (NoSuchFileException e) {
            return false;
        }
    }
}
