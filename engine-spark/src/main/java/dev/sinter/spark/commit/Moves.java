package dev.sinter.spark.commit;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** What a journal holds: the old files that a switch takes away, and the places of the new ones. */
record Moves(List<Path> removed, List<Path> added) {
    private static final int VERSION = 1;

    void write(DataOutput out) throws IOException {
        out.writeInt(VERSION);
        for (List<Path> files : List.of(removed, added)) {
            out.writeInt(files.size());
            for (Path file : files) {
                out.writeUTF(file.toUri().toString());
            }
        }
    }

    static Moves read(DataInput in) throws IOException {
        if (in.readInt() != VERSION) {
            throw new IOException("The journal of an overwrite is damaged, or is that of a later release");
        }
        return new Moves(readFiles(in), readFiles(in));
    }

    private static List<Path> readFiles(DataInput in) throws IOException {
        List<Path> files = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            files.add(new Path(URI.create(in.readUTF())));
        }
        return files;
    }
}
