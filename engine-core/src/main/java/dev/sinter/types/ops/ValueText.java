package dev.sinter.types.ops;

import dev.sinter.types.DataType;
import dev.sinter.vector.Value;
import java.time.ZoneId;

/** Values as {@code spark-sql} prints them. */
public final class ValueText {
    private ValueText() {}

    /** The text of a value that is not NULL. */
    public static String of(Value value, DataType type, ZoneId zone) {
        return TypeOps.of(type).text(value, type, zone);
    }
}
