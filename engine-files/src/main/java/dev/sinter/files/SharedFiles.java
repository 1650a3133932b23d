package dev.sinter.files;

import dev.sinter.SinterException;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.access.Disk;
import dev.sinter.query.QueryContext;
import dev.sinter.table.TableSource;
import dev.sinter.types.Schema;
import dev.sinter.vector.Value;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A query's snapshot of a table of files, to be read by other processes that see the same paths. */
public final class SharedFiles {
    private final FileSnapshot snapshot;
    private final FileTable table;
    private final FileDecoder decoder;
    private final List<FilePart> parts;

    /** A file, and its values in the order of {@link #partitionOrdinals}. */
    public record Member(DataFile file, List<Value> partition) {}

    private SharedFiles(FileSnapshot snapshot) {
        this.snapshot = snapshot;
        this.table = snapshot.table();
        this.decoder = table.decoder();
        this.parts = snapshot.parts();
    }

    /** Null unless the source is files on the default file system, since no other exists outside this process. */
    public static @Nullable SharedFiles of(TableSource source) {
        return source instanceof FileSnapshot files
                        && files.table().index().paths().stream().allMatch(Disk::isLocal)
                ? new SharedFiles(files)
                : null;
    }

    public Schema schema() {
        return snapshot.schema();
    }

    /** The format and place. */
    public String describe() {
        return snapshot.describe();
    }

    /** The columns that have one value in each file. */
    public List<Integer> partitionOrdinals() {
        return snapshot.partitionOrdinals();
    }

    public List<Member> members() {
        List<Member> members = new ArrayList<>(parts.size());
        for (FilePart part : parts) {
            members.add(new Member(part.file, List.of(part.values)));
        }
        return members;
    }

    /** The files whose partition values pass a test. */
    public SharedFiles where(Predicate<Value[]> test) {
        return new SharedFiles(snapshot.pruned("true", test));
    }

    /** Whether these are Parquet files from which any reader gets the same rows, and none is to be passed over. */
    public boolean isOrdinaryParquet(QueryContext context) {
        if (!decoder.formatName().equals("parquet")
                || snapshot.numbersRows()
                || !decoder.tolerance().equals(new IgnoredFailures(false, false))) {
            return false;
        }
        AtomicBoolean ordinary = new AtomicBoolean(true);
        context.workers().forEach(parts.size(), i -> {
            context.cancellation().check();
            try {
                if (ordinary.get() && !decoder.open(parts.get(i).file).isOrdinary()) {
                    ordinary.set(false);
                }
            } catch (SinterException leftToTheReader) {
                ordinary.set(false);
            }
        });
        context.cancellation().check();
        return ordinary.get();
    }

    /** Fails if the files no longer fit the columns that were inferred. */
    public void check(QueryContext context) {
        snapshot.check(context);
    }

    /** Cuts the files into slices of about so many bytes at most, in the order of their rows. */
    public List<FileSlice> slices(List<Integer> ordinals, long sliceBytes, QueryContext context) {
        check(context);
        List<Integer> inFiles = new ArrayList<>(ordinals);
        inFiles.removeIf(ordinal -> table.partitionIndex(ordinal) >= 0);
        AtomicReferenceArray<List<FileSlice>> cut = new AtomicReferenceArray<>(parts.size());
        context.workers().forEach(parts.size(), i -> {
            context.cancellation().check();
            try {
                cut.set(i, cut(parts.get(i), inFiles, sliceBytes, context));
            } catch (SinterException e) {
                if (!decoder.tolerance().ignores(e)) {
                    throw e;
                }
                cut.set(i, List.of());
            }
        });
        List<FileSlice> slices = new ArrayList<>();
        for (int i = 0; i < cut.length(); i++) {
            slices.addAll(cut.get(i));
        }
        return slices;
    }

    private List<FileSlice> cut(FilePart part, List<Integer> ordinals, long sliceBytes, QueryContext context) {
        DataFile file = part.file;
        int count = (int) Math.min(Short.MAX_VALUE, Math.max(0, file.size() - 1) / sliceBytes + 1);
        Serializable findings = decoder.open(file).findings(ordinals, count > 1, context);
        List<FileSlice.Cell> values = new ArrayList<>();
        for (Value value : part.values) {
            values.add(FileSlice.Cell.of(value));
        }
        List<FileSlice> slices = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            slices.add(new FileSlice(
                    file.path().toUri(), file.size(), file.modified().toInstant(), i, count, values, findings));
        }
        return slices;
    }

    public SliceReader reader() {
        return table.reader(schema());
    }
}
