package dev.sinter.files.write;

import dev.sinter.SinterException;
import dev.sinter.files.access.Disk;
import dev.sinter.files.access.DiskFile;
import dev.sinter.files.access.DiskForces;
import dev.sinter.files.access.NewFiles;
import dev.sinter.files.access.Staging;
import dev.sinter.files.compression.GzipMembers;
import dev.sinter.files.format.FileEncoding;
import dev.sinter.query.QueryContext;
import dev.sinter.table.WrittenParts;
import dev.sinter.types.Schema;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The files of one write. The names of parts sort in the order of their rows. Thread-safe. */
final class PartFiles implements Closeable {
    private static final String PREFIX = "part-";
    private static final int PART_DIGITS = 5;
    private static final int LONG_DIGITS = 12;
    private static final int MOST_OPEN_FILES = 64;
    private static final long PART_BYTES = 128 << 20;

    /** A reader cannot split a gzip file between threads. */
    private static final long GZIP_PART_BYTES = 8 << 20;

    /** How the rows are spread over files. */
    enum Kind {
        /** The target is the file. */
        ONE_FILE,
        /** Each folder or part gets one file, as far as the options and memory allow. */
        FEW_PARTS,
        /** A new part begins whenever one is large. */
        SIZED_PARTS
    }

    final Schema schema;
    final QueryContext context;
    final Kind kind;
    final FileEncoding encoding;
    final byte[] head;
    final long rowsPerFile;
    final long bytesPerPart;

    /** Whether blocks can be written in any order, and files be closed and opened again. */
    final boolean local;

    /** What the unfinished files hold in memory. */
    final AtomicLong footerBytes = new AtomicLong();

    private final NewFiles staging;
    private final Path shown;
    private final Output output;
    private final long firstPart;
    private final DiskForces forces = new DiskForces();
    private final Set<DiskFile> open = ConcurrentHashMap.newKeySet();
    private final Set<String> folders = ConcurrentHashMap.newKeySet();
    private final AtomicLong rows = new AtomicLong();

    /**
     * @param shown the path that errors name
     * @param schema the columns that go into the files
     */
    PartFiles(
            NewFiles staging,
            Path shown,
            Output output,
            Schema schema,
            Kind kind,
            long firstPart,
            QueryContext context) {
        this.staging = staging;
        this.shown = shown;
        this.output = output;
        this.schema = schema;
        this.kind = kind;
        this.firstPart = firstPart;
        this.context = context;
        this.encoding = output.format().encoding(schema);
        byte[] plain = encoding.head();
        this.head = output.gzip() && plain.length > 0 ? GzipMembers.of(plain) : plain;
        this.rowsPerFile = kind == Kind.ONE_FILE ? Long.MAX_VALUE : output.rowsPerFile();
        long partBytes = output.gzip() ? GZIP_PART_BYTES : PART_BYTES;
        this.bytesPerPart = kind == Kind.SIZED_PARTS && rowsPerFile == Long.MAX_VALUE ? partBytes : Long.MAX_VALUE;
        this.local = Disk.isLocal(staging.target());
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

    /** The partition folders that have got rows. */
    Set<String> folders() {
        return folders;
    }

    BlockEncoder newEncoder(PagePool pages) {
        return new BlockEncoder(encoding, output.gzip(), pages, context);
    }

    boolean isGzip() {
        return output.gzip();
    }

    /** Names a destination's next file, without touching the disk. */
    OutputFile newFile(Destination destination) {
        if (kind == Kind.ONE_FILE) {
            return new OutputFile(this, "");
        }
        folders.add(destination.folder);
        String name = PREFIX + sortable(firstPart + destination.part, PART_DIGITS) + "-" + staging.id() + "-c"
                + sortable(destination.fileInPart++, 3) + output.extension();
        return new OutputFile(this, destination.folder.isEmpty() ? name : destination.folder + "/" + name);
    }

    /** Whether so many unfinished files must be ended before there is another. */
    boolean areTooMany(int count, long room) {
        return footerBytes.get() > room / 8 || (!local && count >= MOST_OPEN_FILES);
    }

    DiskFile create(String name) throws IOException {
        DiskFile file = staging.create(name);
        open.add(file);
        if (open.size() > MOST_OPEN_FILES) {
            file.closeWhenIdle();
        }
        return file;
    }

    void written(DiskFile file, EncodedBlock block) {
        rows.addAndGet(block.rows);
        forces.written(file, block.length);
    }

    /** Closes a file that is whole. A local one is lasting only after {@link #awaitForces}. */
    void finished(DiskFile file, long heldBytes) throws IOException {
        footerBytes.addAndGet(-heldBytes);
        Closing closing = new Closing(file, open);
        if (file.isLocal()) {
            forces.add(closing);
        } else {
            closing.run();
        }
    }

    void awaitForces() {
        try {
            forces.await(context.cancellation());
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private record Closing(DiskFile file, Set<DiskFile> open) implements DiskForces.Step {
        @Override
        public void run() throws IOException {
            file.close();
            open.remove(file);
        }
    }

    SinterException failure(Exception thrown) {
        return Disk.failure(shown, thrown);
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
        forces.close();
        IOException failure = null;
        for (DiskFile file : open) {
            try {
                file.abandon();
            } catch (IOException e) {
                failure = e;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }
}
