package dev.sinter.files;

import dev.sinter.SinterException;
import dev.sinter.expression.Literal;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.format.FileScan;
import dev.sinter.table.ScanFilter;
import dev.sinter.types.Layout;
import dev.sinter.vector.Value;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One file of a snapshot with its partition values. It is opened at most once, and only if the query needs it. */
public final class FilePart {
    public final DataFile file;
    public final Value[] values;
    private @Nullable FileScan scan;

    public FilePart(DataFile file, Value[] values) {
        this.file = file;
        this.values = values;
    }

    /** This file with its properties after the partition values, in the order of {@link FileProperty}. */
    public FilePart withProperties() {
        URI uri = file.path().toUri();
        String path = uri.isOpaque() ? uri.toString() : uri.getScheme() + ":" + escaped(uri.getPath());
        List<Value> all = new ArrayList<>(List.of(values));
        all.add(new Value().setString(uri.toString()));
        all.add(new Value().setString(path));
        all.add(new Value().setString(path.substring(path.lastIndexOf('/') + 1)));
        // Like Spark, this keeps only the milliseconds of the time.
        for (long number :
                new long[] {file.size(), 0, file.size(), file.modified().toMillis() * 1000}) {
            all.add(Literal.of(number).value());
        }
        return new FilePart(file, all.toArray(new Value[0]));
    }

    /** Unlike {@code Path.toUri}, this leaves letters outside ASCII as they are. */
    private static String escaped(String path) {
        try {
            return new URI(null, null, path, null).getRawPath();
        } catch (URISyntaxException e) {
            throw new SinterException("58030", "Cannot write " + path + " as a URI", e);
        }
    }

    /** The file's reader, or null if it has a fault that the user asked to pass over. */
    synchronized @Nullable FileScan open(FileDecoder decoder) {
        try {
            if (scan == null) {
                scan = decoder.open(file);
            }
        } catch (SinterException e) {
            if (!decoder.tolerance().ignores(e)) {
                throw e;
            }
        }
        return scan;
    }

    /** The rows, or -1 if the file has a fault that the user asked to pass over. */
    long rowCount(FileDecoder decoder) {
        try {
            FileScan opened = open(decoder);
            return opened == null ? -1 : opened.rowCount();
        } catch (SinterException e) {
            if (!decoder.tolerance().ignores(e)) {
                throw e;
            }
            return -1;
        }
    }

    /** Whether a partition value surely fails a filter that came late, from a join or a subquery. */
    public static boolean fails(ScanFilter filter, Value value, Layout layout) {
        if (value.isNull) {
            return !(filter instanceof ScanFilter.IsNull
                    || filter instanceof ScanFilter.Threshold
                    || filter instanceof ScanFilter.Mandatory);
        }
        if (filter instanceof ScanFilter.Text text) {
            return text.predicate().test(value.bytes, value.offset, value.length) == text.negated();
        }
        if (!layout.isInteger()) {
            return false;
        }
        long number = value.low;
        if (filter instanceof ScanFilter.Bitmap keys) {
            long bit = number - keys.min();
            return number < keys.min() || number > keys.max() || (keys.bits()[(int) (bit >>> 6)] >>> bit & 1) == 0;
        }
        if (filter instanceof ScanFilter.Bloom keys) {
            return number < keys.min() || number > keys.max();
        }
        return filter instanceof ScanFilter.IntegerRange range && (number < range.min() || number > range.max());
    }
}
