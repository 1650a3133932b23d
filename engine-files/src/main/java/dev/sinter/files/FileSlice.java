package dev.sinter.files;

import dev.sinter.files.access.DataFile;
import dev.sinter.vector.Value;
import java.io.Serializable;
import java.net.URI;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One of {@code count} even shares of a file's morsels, for a {@link SliceReader} in another process.
 *
 * @param partition the values that the file's folders give
 * @param findings what the format has learnt about the file, if its reader needs that
 */
public record FileSlice(
        URI path,
        long size,
        Instant modified,
        int index,
        int count,
        List<Cell> partition,
        @Nullable Serializable findings)
        implements Serializable {
    /** A flat value. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Cell(boolean isNull, long high, long low, double real, byte[] bytes) implements Serializable {
        static Cell of(Value value) {
            byte[] bytes = Arrays.copyOfRange(value.bytes, value.offset, value.offset + value.length);
            return new Cell(value.isNull, value.high, value.low, value.real, bytes);
        }

        Value toValue() {
            Value value = new Value().setBytes(bytes, 0, bytes.length);
            value.high = high;
            value.low = low;
            value.real = real;
            value.isNull = isNull;
            return value;
        }
    }

    /** About how many of the file's bytes this slice covers. */
    public long bytes() {
        return size / count;
    }

    FilePart toPart() {
        Value[] values = new Value[partition.size()];
        Arrays.setAll(values, i -> partition.get(i).toValue());
        return new FilePart(new DataFile(Path.of(path), size, FileTime.from(modified)), values);
    }
}
