package dev.sinter.files.write;

import dev.sinter.files.access.Disk;
import dev.sinter.files.access.NewFiles;
import dev.sinter.files.access.Staging;
import dev.sinter.query.QueryContext;
import dev.sinter.table.WrittenParts;
import dev.sinter.types.Schema;
import dev.sinter.vector.ColumnarBatch;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The part files of one write. Their names sort in the order of their rows. Thread-safe. */
final class PartFiles implements Closeable {
    private static final String PREFIX = "part-";
    private static final int PART_DIGITS = 5;
    private static final int LONG_DIGITS = 12;

    final Schema schema;
    final QueryContext context;
    private final NewFiles staging;
    private final Output output;
    private final long firstPart;
    private final Set<OpenFile> open = ConcurrentHashMap.newKeySet();
    private final Set<String> folders = ConcurrentHashMap.newKeySet();
    private final AtomicLong rows = new AtomicLong();

    PartFiles(NewFiles staging, Output output, Schema schema, long firstPart, QueryContext context) {
        this.staging = staging;
        this.output = output;
        this.schema = schema;
        this.firstPart = firstPart;
        this.context = context;
    }

    /** The number that {@link #sortable} made these digits of. */
    static long partNumber(String digits) {
        return Long.parseLong(digits.substring(Math.max(0, digits.length() - LONG_DIGITS)));
    }

    /** A number that outgrows its width follows a run of nines, so that it still sorts last. */
    private static String sortable(long number, int width) {
        String digits = Long.toString(number);
        return digits.length() <= width
                ? "0".repeat(width - digits.length()) + digits
                : "9".repeat(width) + "0".repeat(Math.max(0, LONG_DIGITS - digits.length())) + digits;
    }

    long rows() {
        return rows.get();
    }

    int openFiles() {
        return open.size();
    }

    /** The partition folders that have got rows. */
    Set<String> folders() {
        return folders;
    }

    Part part(String folder, long number) {
        return new Part(folder, firstPart + number);
    }

    /** Takes over the files that other processes have written, and numbers their parts on in this order. */
    void adopt(List<WrittenParts> shares, Staging into) throws IOException {
        long base = firstPart;
        for (WrittenParts share : shares) {
            long next = base;
            for (String file : share.files()) {
                context.cancellation().check();
                int name = file.lastIndexOf('/') + 1;
                int digits = name + PREFIX.length();
                int rest = file.indexOf('-', digits);
                long number = base + partNumber(file.substring(digits, rest));
                next = Math.max(next, number + 1);
                String renamed = file.substring(0, digits) + sortable(number, PART_DIGITS) + file.substring(rest);
                into.adopt(share.attempt(), file, renamed);
                folders.add(file.substring(0, Math.max(0, name - 1)));
            }
            rows.addAndGet(share.rows());
            base = next;
        }
    }

    /** Abandons the files that a failure has left open. */
    @Override
    public void close() throws IOException {
        IOException failure = null;
        for (OpenFile file : open) {
            try {
                file.close();
            } catch (IOException e) {
                failure = e;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    /** Consecutive rows of one folder, in as many files as the limit on rows asks for. One thread at a time uses it. */
    final class Part {
        private final String folder;
        private final long number;
        private @Nullable OpenFile file;
        private int files;
        private long room;

        private Part(String folder, long number) {
            this.folder = folder;
            this.number = number;
        }

        void write(ColumnarBatch batch) {
            context.cancellation().check();
            for (int done = 0; done < batch.size; ) {
                OpenFile current = file == null ? start() : file;
                int count = (int) Math.min(room, batch.size - done);
                ColumnarBatch piece = batch;
                if (count < batch.size) {
                    piece = batch.emptyLike(count);
                    piece.appendRange(batch, done, count);
                }
                onDisk(current, piece);
                done += count;
                room -= count;
                rows.addAndGet(count);
                if (room == 0) {
                    finish();
                }
            }
        }

        private void onDisk(OpenFile current, ColumnarBatch piece) {
            try {
                current.write(piece);
            } catch (UncheckedIOException e) {
                throw Disk.failure(staging.target(), e);
            }
        }

        OpenFile start() {
            String name = PREFIX + sortable(number, PART_DIGITS) + "-" + staging.id() + "-c" + sortable(files++, 3)
                    + output.extension();
            try {
                file = new OpenFile(staging, folder.isEmpty() ? name : folder + "/" + name, output, schema, context);
            } catch (IOException | UncheckedIOException e) {
                throw Disk.failure(staging.target(), e);
            }
            open.add(file);
            folders.add(folder);
            room = output.rowsPerFile();
            return file;
        }

        void finish() {
            if (file != null) {
                try {
                    file.finish();
                } catch (IOException | UncheckedIOException e) {
                    throw Disk.failure(staging.target(), e);
                }
                open.remove(file);
                file = null;
            }
        }
    }
}
