package dev.sinter.variant;

import dev.sinter.variant.binary.VariantCheck;
import dev.sinter.variant.binary.VariantPrinter;
import dev.sinter.vector.Value;
import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A value of the type {@code variant}, as the two byte strings of Parquet's variant encoding. It is immutable.
 *
 * <pre>{@code
 * VariantVal point = (VariantVal) session.sql("SELECT parse_json('{\"x\": 1}')").first().get(0);
 * point.toString(); // {"x":1}
 * }</pre>
 */
public final class VariantVal implements Serializable {
    private static final long serialVersionUID = 1;

    private final byte[] value;
    private final byte[] metadata;

    /** Bytes that are no variant are an error once something looks into them. */
    public VariantVal(byte[] value, byte[] metadata) {
        this.value = value.clone();
        this.metadata = metadata.clone();
    }

    public byte[] getValue() {
        return value.clone();
    }

    /** The list of keys, which the value's objects refer to by number. */
    public byte[] getMetadata() {
        return metadata.clone();
    }

    /** The value as JSON, with its timestamps in a zone. */
    public String toJson(ZoneId zone) {
        return new VariantPrinter(zone)
                .print(VariantCheck.admit(metadata, value), new Value())
                .string();
    }

    /** Whether the bytes are the same. The same JSON can be encoded in several ways. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof VariantVal that
                && Arrays.equals(value, that.value)
                && Arrays.equals(metadata, that.metadata);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(value) + Arrays.hashCode(metadata);
    }

    /** The value as JSON, with its timestamps in UTC. */
    @Override
    public String toString() {
        return toJson(ZoneOffset.UTC);
    }
}
