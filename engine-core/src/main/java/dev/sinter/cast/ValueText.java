package dev.sinter.cast;

import dev.sinter.SinterException;
import dev.sinter.types.DataType;
import dev.sinter.vector.Value;
import java.time.ZoneId;

/** Values as {@code spark-sql} prints them. */
public final class ValueText {
    private ValueText() {}

    /** The text of a value that is not NULL. */
    public static String of(Value value, DataType type, ZoneId zone) {
        throw SinterException.unsupported("printing");
    }
}
