package dev.sinter.function;

import dev.sinter.coercion.Coercion;
import dev.sinter.expression.Literal;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import dev.sinter.types.YearMonthIntervalType;
import dev.sinter.types.ops.TypeOps;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One parameter of a signature, in the notation of {@link SqlFunction#takes()}. */
final class Parameter {
    private final String[] alternatives;
    private final boolean repeats;
    private final boolean optional;
    private final @Nullable String defaultText;

    Parameter(String text) {
        int equals = text.indexOf('=');
        defaultText = equals < 0 ? null : text.substring(equals + 1).trim();
        repeats = text.endsWith("...");
        optional = repeats || equals >= 0 || text.endsWith("?");
        String types = equals < 0 ? text.replace("...", "").replace("?", "") : text.substring(0, equals);
        alternatives = types.trim().split("\\|", -1);
    }

    String types() {
        return String.join(" or ", alternatives);
    }

    boolean repeats() {
        return repeats;
    }

    boolean optional() {
        return optional;
    }

    /** Whether the argument shares one type with those of the other such parameters. */
    boolean isCommon() {
        return alternatives[0].equals("T");
    }

    @Nullable
    Literal defaultValue() {
        if (defaultText == null) {
            return null;
        }
        DataType type = named(alternatives[0]);
        if (type == AtomicType.STRING) {
            return Literal.of(defaultText.replace("'", ""));
        }
        if (type == AtomicType.BOOLEAN) {
            return Literal.of(Boolean.parseBoolean(defaultText));
        }
        return type == AtomicType.DOUBLE
                ? Literal.of(Double.parseDouble(defaultText))
                : Literal.of(Long.parseLong(defaultText), type);
    }

    /** The type that an argument has once it is passed, or null if it cannot be. */
    @Nullable
    DataType accept(DataType given) {
        for (String alternative : alternatives) {
            if (includes(alternative, given)) {
                return given;
            }
        }
        for (String alternative : alternatives) {
            DataType converted = convert(alternative, given);
            if (converted != null) {
                return converted;
            }
        }
        return null;
    }

    private static boolean includes(String word, DataType type) {
        return switch (word) {
            case "any", "T" -> true;
            case "numeric" -> type.isNumeric();
            case "integral" -> type.isIntegral();
            case "array" -> type instanceof ArrayType;
            case "map" -> type instanceof MapType;
            case "struct" -> type instanceof StructType;
            default -> type.kind() == named(word).kind();
        };
    }

    private static @Nullable DataType convert(String word, DataType given) {
        boolean untyped = given == AtomicType.NULL;
        boolean flexible = untyped || given == AtomicType.STRING;
        return switch (word) {
            case "numeric" -> flexible ? AtomicType.DOUBLE : null;
            case "integral" -> untyped ? AtomicType.INT : null;
            case "decimal" -> flexible ? new DecimalType(DecimalType.MAX_PRECISION, 18) : null;
            case "array" -> untyped ? new ArrayType(AtomicType.NULL) : null;
            case "map" -> untyped ? new MapType(AtomicType.NULL, AtomicType.NULL) : null;
            case "struct" -> null;
            case "variant" -> untyped ? AtomicType.VARIANT : null;
            case "day-time", "year-month" -> untyped ? named(word) : null;
            default -> untyped || Coercion.canImplicitlyCast(given, named(word)) ? named(word) : null;
        };
    }

    /** The one type that a word of a signature stands for. */
    static DataType named(String word) {
        return switch (word) {
            case "interval" -> AtomicType.INTERVAL;
            case "day-time" -> DayTimeIntervalType.DAY_TO_SECOND;
            case "year-month" -> YearMonthIntervalType.YEAR_TO_MONTH;
            default -> Objects.requireNonNull(TypeOps.named(word), word);
        };
    }
}
