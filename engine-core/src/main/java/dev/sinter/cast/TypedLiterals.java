package dev.sinter.cast;

import dev.sinter.SinterException;
import dev.sinter.expression.Literal;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

public final class TypedLiterals {
    private TypedLiterals() {}

    public static Literal date(String text) {
        throw SinterException.unsupported("TypedLiterals");
    }

    public static Literal timestamp(String text, ZoneId zone) {
        throw SinterException.unsupported("TypedLiterals");
    }

    public static Literal interval(String value, String fromUnit, @Nullable String toUnit) {
        throw SinterException.unsupported("TypedLiterals");
    }

    public static Literal interval(List<String> values, List<String> units) {
        throw SinterException.unsupported("TypedLiterals");
    }

    public static Literal interval(String text) {
        throw SinterException.unsupported("TypedLiterals");
    }
}
