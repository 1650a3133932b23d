package dev.sinter.cast;

import dev.sinter.SinterException;
import dev.sinter.expression.Implementation;
import dev.sinter.types.DataType;
import java.time.ZoneId;

/** Which casts exist, and the method of each. */
public final class CastRules {
    private CastRules() {}

    /** Whether ANSI SQL allows a written cast between these types. */
    public static boolean canCast(DataType from, DataType to) {
        throw SinterException.unsupported("casts");
    }

    public static Implementation implement(DataType from, DataType to, ZoneId zone) {
        throw SinterException.unsupported("casts");
    }
}
