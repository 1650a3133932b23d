package dev.sinter.files.write;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One folder of a write, or its only file, with the rows on their way there. The {@link WriteQueue}'s lock guards it. */
final class Destination {
    final String folder;

    /** The places of the next blocks, in their order. */
    final Deque<Turn> turns = new ArrayDeque<>(1);

    /** Rows that come after all turns, and wait for more. */
    List<CopiedRows.Slice> pending = new ArrayList<>();

    int pendingRows;
    long pendingBytes;

    /** The rows that count against the limit of the last file so far. */
    long countedRows;

    @Nullable
    OutputFile file;

    /** The numbers in the next file's name. */
    int part;

    int fileInPart;

    /** Blocks that have their place in the order, though perhaps not their bytes yet. */
    static final class Turn {
        /** Null while they are being encoded. */
        @Nullable
        Deque<EncodedBlock> blocks;

        boolean endsFile;
    }

    Destination(String folder, int part) {
        this.part = part;
        this.folder = folder;
    }
}
