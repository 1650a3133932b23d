package dev.sinter.files.csv;

import dev.sinter.files.csv.ColumnFormat.Witness;
import dev.sinter.files.csv.ColumnProfile.Trait;
import dev.sinter.files.dates.DateText;
import dev.sinter.serde.NumberClassifier;
import dev.sinter.serde.TextType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The type and spelling that a column's profile calls for.
 *
 * @param shape the size of its numbers, if it has numbers
 */
record InferredColumn(
        DataType type, ColumnFormat spelling, @Nullable NumberClassifier shape) {
    static final InferredColumn EMPTY = new InferredColumn(AtomicType.NULL, ColumnFormat.PLAIN, null);
    static final InferredColumn TEXT = new InferredColumn(AtomicType.STRING, ColumnFormat.PLAIN, null);

    /**
     * What columns show beyond doubt about how numbers and dates are written. Each is a set of bits, and settles other
     * columns if it has just one.
     */
    record Evidence(int marks, int orders) {
        static final Evidence NONE = new Evidence(0, 0);

        static Evidence of(ColumnProfile profile) {
            return new Evidence(
                    profile.numbers ? bits(profile, Trait.NOT_COMMA, Trait.NOT_POINT) : 0,
                    profile.dates ? bits(profile, Trait.NOT_DAY_FIRST, Trait.NOT_MONTH_FIRST) : 0);
        }

        Evidence and(Evidence other) {
            return new Evidence(marks | other.marks, orders | other.orders);
        }

        Evidence orElse(Evidence wider) {
            return new Evidence(marks != 0 ? marks : wider.marks, orders != 0 ? orders : wider.orders);
        }

        private static int bits(ColumnProfile profile, Trait first, Trait second) {
            return (profile.has(first) ? 1 : 0) | (profile.has(second) ? 2 : 0);
        }
    }

    private static final int BOTH = 3;

    static InferredColumn of(ColumnProfile profile, Evidence around, CsvDialect dialect, CsvOptions options) {
        if (options.sparkValues) {
            return new InferredColumn(profile.sparkType, ColumnFormat.PLAIN, null);
        }
        // A writer that tells the empty string from NULL wrote text.
        if (profile.empties == (ColumnProfile.BARE | ColumnProfile.QUOTED)
                || (profile.empties == ColumnProfile.QUOTED && dialect.quoting().neverNull())) {
            return TEXT;
        }
        Witness marker = profile.witness(Trait.MARKER);
        if (!profile.hasValues) {
            return marker == null ? EMPTY : TEXT;
        }
        InferredColumn reading = TEXT;
        if (profile.booleans) {
            reading = new InferredColumn(AtomicType.BOOLEAN, ColumnFormat.PLAIN, null);
        } else if (!profile.patterned.isEmpty() && (options.detect || !profile.numbers)) {
            reading = patterned(profile.patterned, options);
        } else if (profile.numbers) {
            reading = numbers(profile, around, dialect, options);
        } else if (profile.dates
                && (options.detect
                        || (profile.iso
                                && !options.patterns.containsKey(
                                        profile.hasTime ? AtomicType.TIMESTAMP : AtomicType.DATE)))) {
            reading = dates(profile, around, options);
        }
        if (marker == null || reading.type == AtomicType.STRING) {
            return reading;
        }
        // A writer of text may have put plain values beside such a word. A cast of other spellings would go wrong.
        if (!options.detect
                || (options.nullValueGiven && options.nullValue.length == 0)
                || (profile.numbers
                        ? reading.spelling.equals(ColumnFormat.PLAIN)
                        : profile.booleans || (profile.dates && profile.iso))) {
            return TEXT;
        }
        String reason = "stands among " + (profile.numbers ? "numbers" : "dates")
                + "; if it means that there is no value, set the option `nullValue` to it, or to '' to read text";
        return new InferredColumn(reading.type, ColumnFormat.doubtful("22018", marker, reason), reading.shape);
    }

    /** Whether the reading of a column depends on the {@link Evidence} around it. */
    static boolean needsEvidence(ColumnProfile profile) {
        Evidence own = Evidence.of(profile);
        return (profile.numbers && own.marks == 0 && profile.has(Trait.EITHER_MARK))
                || (profile.dates && own.orders == 0 && profile.has(Trait.EITHER_ORDER));
    }

    /** The reading of the same column in two files. Only its type and shape mean anything. */
    InferredColumn widen(InferredColumn other, CsvOptions options) {
        if (options.sparkValues) {
            return new InferredColumn(options.spark.widen(type, other.type), spelling, null);
        }
        if (type == AtomicType.NULL || other.type == AtomicType.NULL) {
            return type == AtomicType.NULL ? other : this;
        }
        if (shape != null && other.shape != null) {
            NumberClassifier both = new NumberClassifier();
            both.merge(shape);
            both.merge(other.shape);
            return new InferredColumn(both.type(options.numbers()), spelling, both);
        }
        if (type.equals(other.type) || (other.type == AtomicType.DATE && isTimestamp())) {
            return this;
        }
        return type == AtomicType.DATE && other.isTimestamp() ? other : TEXT;
    }

    private boolean isTimestamp() {
        return TextType.of(type) == TextType.TIMESTAMP || TextType.of(type) == TextType.LOCAL_TIMESTAMP;
    }

    private static InferredColumn patterned(List<DataType> types, CsvOptions options) {
        DataType type = types.get(0) == AtomicType.DATE && !options.preferDate && types.size() > 1
                ? types.get(1)
                : types.get(0);
        if (type == AtomicType.DATE && !options.preferDate) {
            return TEXT;
        }
        return new InferredColumn(type, new ColumnFormat(0, false, false, options.patterns.get(type), null), null);
    }

    private static InferredColumn numbers(
            ColumnProfile profile, Evidence around, CsvDialect dialect, CsvOptions options) {
        int own = Evidence.of(profile).marks;
        Witness percent = profile.witness(Trait.PERCENT);
        boolean special = profile.shapes[ColumnProfile.POINT].has(NumberClassifier.BEYOND_DECIMAL);
        boolean keepsText = profile.decorated
                && !options.detect
                && options.decimalMark == 0
                && options.percent == CsvOptions.Percent.FAIL;
        if (keepsText
                || Integer.bitCount(profile.currencies) > 1
                || !(profile.surelyNumeric || special)
                || (own == BOTH && !options.detect)) {
            return TEXT;
        }
        Witness either = profile.witness(Trait.EITHER_MARK);
        int marks = options.decimalMark == 0 ? own : options.decimalMark == '.' ? 1 : 2;
        if (marks == 0) {
            // 1.234 is read as everywhere in SQL, unless the file shows signs of decimal commas.
            boolean usual = either == null
                    || (!profile.grouped && around.marks != 2 && (dialect.separator() != ';' || !options.detect));
            marks = usual ? 1 : around.marks;
        }
        NumberClassifier shape = profile.shapes[marks == 2 ? ColumnProfile.COMMA : ColumnProfile.POINT];
        ColumnFormat spelling = marks == 2 || profile.decorated || profile.grouped
                ? ColumnFormat.numbers(marks == 2 ? ',' : '.')
                : ColumnFormat.PLAIN;
        if (own == BOTH || (own != 0 && own != marks)) {
            Witness odd = Objects.requireNonNull(profile.witness(marks == 2 ? Trait.NOT_COMMA : Trait.NOT_POINT));
            spelling = ColumnFormat.doubtful(
                    "22018",
                    odd,
                    "has another decimal mark than the column's other numbers or the option `decimalSeparator`; to read text, set the option `inferSchema` to false");
        } else if (either != null && (marks == 0 || marks == BOTH)) {
            spelling = ColumnFormat.doubtful(
                    "22018",
                    either,
                    "may have a decimal mark or a separator of thousands; set the option `decimalSeparator` to '.' or ','");
        } else if (percent != null && options.percent == CsvOptions.Percent.FAIL) {
            spelling = ColumnFormat.doubtful(
                    "22018",
                    percent,
                    "is a percentage; set the option `percent` to 'fraction' to read 12% as 0.12, or to 'number' to read it as 12");
        }
        return new InferredColumn(shape.type(options.numbers()), spelling, shape);
    }

    private static InferredColumn dates(ColumnProfile profile, Evidence around, CsvOptions options) {
        DataType type = profile.hasTime || !options.preferDate ? AtomicType.TIMESTAMP : AtomicType.DATE;
        String option = profile.hasTime ? "`timestampFormat`" : "`dateFormat`";

        int own = Evidence.of(profile).orders;
        int orders = own != 0 ? own : around.orders;
        Witness shortYear = profile.witness(Trait.SHORT_YEAR);
        Witness either = profile.witness(Trait.EITHER_ORDER);
        ColumnFormat spelling = new ColumnFormat(0, true, orders == 2, null, null);
        if (shortYear != null) {
            spelling = ColumnFormat.doubtful("22007", shortYear, DateText.shortYearReason(profile.hasTime));
        } else if (own == BOTH) {
            spelling = ColumnFormat.doubtful(
                    "22007",
                    Objects.requireNonNull(profile.witness(Trait.NOT_DAY_FIRST)),
                    "has the month first, but other dates have the day first, so no " + option
                            + " fits; to read text, set the option `inferSchema` to false");
        } else if (either != null
                && (orders == 0 || orders == BOTH || (own == 0 && options.patterns.containsKey(type)))) {
            spelling =
                    ColumnFormat.doubtful("22007", either, DateText.eitherOrderReason(either.value(), profile.hasTime));
        }
        return new InferredColumn(type, spelling, null);
    }
}
