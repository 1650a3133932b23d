package dev.sinter.serde.json;

import dev.sinter.serde.FormatOptions;
import dev.sinter.serde.NumberClassifier;

/** How the types of JSON values are inferred. The flags are Spark's options of the same names. */
public record InferenceRules(
        Style style,
        boolean primitivesAsString,
        boolean prefersDecimal,
        boolean inferTimestamp,
        boolean dropFieldIfAllNull,
        FormatOptions values) {
    /** Who asks. */
    public enum Style {
        /** {@code schema_of_json}, whose result need not be a table's: keys may repeat, or differ only in case. */
        FUNCTION,
        /** A table under Spark's spellings. */
        SPARK,
        /** A table whose fields keep their order, whose numbers keep their digits, and whose dates are found. */
        DETECTION
    }

    boolean detects() {
        return style == Style.DETECTION;
    }

    boolean isFunction() {
        return style == Style.FUNCTION;
    }

    NumberClassifier.Policy numbers() {
        NumberClassifier.Decimals usual =
                detects() ? NumberClassifier.Decimals.AMOUNTS : NumberClassifier.Decimals.WHOLE;
        NumberClassifier.Overflow overflow = switch (style) {
            case FUNCTION -> NumberClassifier.Overflow.DOUBLE_EARLY;
            case SPARK -> NumberClassifier.Overflow.DOUBLE;
            case DETECTION -> NumberClassifier.Overflow.TEXT;
        };
        return new NumberClassifier.Policy(false, prefersDecimal ? NumberClassifier.Decimals.ALL : usual, overflow);
    }
}
