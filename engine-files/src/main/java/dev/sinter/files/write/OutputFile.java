package dev.sinter.files.write;

import dev.sinter.files.access.DiskFile;
import dev.sinter.files.compression.GzipMembers;
import dev.sinter.memory.HeapSizes;
import dev.sinter.memory.MemoryBudget;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One staged file. The {@link WriteQueue} gives each block its place under its lock, and any worker then writes it there. */
final class OutputFile {
    /** What the objects of a file take. */
    private static final int OBJECT_BYTES = 1024;

    /** The blocks that have a place and are not written yet. */
    int unwritten;

    /** Whether it takes no more blocks. */
    boolean sealed;

    private final PartFiles files;
    private final String name;
    private final List<byte[]> entries = new ArrayList<>();
    private final MemoryBudget.Reservation memory;
    private @Nullable DiskFile file;
    private long length;
    private long rows;
    private int blocks;

    /** A block's offset, and its number in the file. */
    record Place(long offset, int number) {}

    OutputFile(PartFiles files, String name) {
        this.files = files;
        this.name = name;
        this.memory = files.context.memory().reservation("the footer of a file");
        this.length = files.head.length;
    }

    long length() {
        return length;
    }

    Place place(EncodedBlock block) {
        Place place = new Place(length, blocks++);
        length += block.length;
        rows += block.rows;
        unwritten++;
        return place;
    }

    void write(EncodedBlock block, Place place) throws IOException {
        DiskFile open = open();
        block.writeTo(open, place.offset());
        files.written(open, block);
        if (block.entry != null) {
            keep(block.entry.at(place.offset()), place.number());
        }
    }

    /** Makes the file whole. */
    void finish() throws IOException {
        DiskFile open = open();
        open.moveTo(length);
        OutputStream tail = new BufferedOutputStream(open);
        if (length == 0 && files.isGzip()) {
            tail.write(GzipMembers.of(files.head));
        }
        files.encoding.writeTail(entries, rows, tail);
        tail.flush();
        files.finished(open, memory.held());
        memory.release();
    }

    private synchronized DiskFile open() throws IOException {
        if (file == null) {
            hold(OBJECT_BYTES);
            file = files.create(name);
            if (files.head.length > 0) {
                file.write(files.head);
            }
        }
        return file;
    }

    private synchronized void keep(byte[] entry, int number) {
        hold(HeapSizes.ofArray(entry.length));
        while (entries.size() <= number) {
            entries.add(entry);
        }
        entries.set(number, entry);
    }

    private void hold(long bytes) {
        memory.grow(bytes);
        files.footerBytes.addAndGet(bytes);
    }
}
