package dev.sinter.files.csv;

import dev.sinter.SinterException;
import dev.sinter.datetime.DatetimePattern;
import dev.sinter.files.csv.ColumnFormat.Witness;
import dev.sinter.files.dates.DateText;
import dev.sinter.serde.NumberClassifier;
import dev.sinter.serde.csv.CsvInference;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Which readings all the values of a column allow. Each worker keeps one and they are merged, so nothing depends on
 * the order of the values.
 */
@SuppressWarnings("EnumOrdinal") // An array by trait is looked up for every value.
final class ColumnProfile {
    static final int POINT = 0;
    static final int COMMA = 1;

    static final int BARE = 1;
    static final int QUOTED = 2;

    /** What is remembered by its first example. */
    enum Trait {
        /** A missing value, written as a word or a dash. */
        MARKER,
        NOT_POINT,
        NOT_COMMA,
        /** A number that has a different value with each decimal mark. */
        EITHER_MARK,
        PERCENT,
        NOT_MONTH_FIRST,
        NOT_DAY_FIRST,
        EITHER_ORDER,
        SHORT_YEAR
    }

    /** The numbers as read with a decimal {@link #POINT} and with a decimal {@link #COMMA}. */
    final NumberClassifier[] shapes = {new NumberClassifier(), new NumberClassifier()};

    /** The types whose pattern, given by the user, all values fit. */
    final List<DataType> patterned;

    /** The type under Spark's rules. Where those apply, nothing else is noted. */
    DataType sparkType = AtomicType.NULL;

    /** The ways in which empty fields are written: {@link #BARE} and {@link #QUOTED}. */
    int empties;

    boolean hasValues;
    boolean booleans = true;
    boolean numbers = true;
    boolean dates = true;
    boolean decorated;
    boolean grouped;
    boolean hasTime;
    boolean iso = true;
    int currencies;

    /** Whether some number is more than a whole number in brackets or before a hyphen, which may be a label. */
    boolean surelyNumeric;

    private final @Nullable Witness[] witnesses = new Witness[Trait.values().length];
    private final CsvOptions options;
    private final NumberText number;
    private final DateText date;
    /** A bit for each shape of {@link PlainValues} that has been added, so that more of it would change nothing. */
    private long @Nullable [] knownShapes;

    private byte[] data = {};
    private int start;
    private int end;
    private long origin;

    ColumnProfile(CsvOptions options, NumberText number, DateText date) {
        this.options = options;
        this.number = number;
        this.date = date;
        patterned = new ArrayList<>(options.patterns.keySet());
    }

    @Nullable
    Witness witness(Trait trait) {
        return witnesses[trait.ordinal()];
    }

    boolean has(Trait trait) {
        return witnesses[trait.ordinal()] != null;
    }

    /** Whether no further value can change the outcome. */
    boolean isText() {
        return sparkType == AtomicType.STRING || (!booleans && !numbers && !dates && patterned.isEmpty());
    }

    boolean mayBeNumbers() {
        return options.sparkValues ? sparkType == AtomicType.NULL || sparkType.isNumeric() : numbers;
    }

    /** Whether its values may be plain numbers or times, which no pattern or locale gives another meaning. */
    boolean goesByShapes() {
        if (options.sparkValues) {
            return !options.localComma && sparkType != AtomicType.BOOLEAN && (mayBeNumbers() || patterned.isEmpty());
        }
        return patterned.isEmpty() && (numbers || dates);
    }

    /** The first row from {@code from} on whose shape is not known, or {@code rows}. */
    int nextNew(short[] shapes, int from, int rows) {
        long[] known = knownShapes;
        if (known == null) {
            return from;
        }
        for (int row = from; row < rows; row++) {
            if ((known[shapes[row] >> 6] >>> shapes[row] & 1) == 0) {
                return row;
            }
        }
        return rows;
    }

    /** Notes that a value of this shape has been added. */
    void know(int shape) {
        if (knownShapes == null) {
            knownShapes = new long[PlainValues.SHAPES / Long.SIZE];
        }
        knownShapes[shape >> 6] |= 1L << shape;
    }

    /** Takes a value of a buffer that starts at {@code position} in the file. */
    void add(byte[] bytes, int from, int to, long position) {
        if (options.sparkValues) {
            if (sparkType != AtomicType.STRING) {
                sparkType = options.spark.widen(sparkType, options.spark.infer(bytes, from, to));
            }
            return;
        }
        if (booleans && !numbers && !dates && patterned.isEmpty() && CsvInference.isBoolean(bytes, from, to)) {
            return;
        }
        data = bytes;
        start = from;
        end = to;
        origin = position;
        if ((data[from] < '0' || data[from] > '9')
                && CellKind.isMarker(data, from, to)
                && !(options.renamesSpecials && options.special(data, from, to) != null)) {
            note(Trait.MARKER);
            return;
        }
        hasValues = true;
        booleans = booleans && CsvInference.isBoolean(data, from, to);
        numbers = numbers && addNumber();
        dates = dates && addDate();
        for (int i = patterned.size() - 1; i >= 0; i--) {
            if (!fits(Objects.requireNonNull(options.patterns.get(patterned.get(i))))) {
                patterned.remove(i);
            }
        }
    }

    void merge(ColumnProfile other) {
        sparkType = options.spark.widen(sparkType, other.sparkType);
        empties |= other.empties;
        hasValues |= other.hasValues;
        booleans &= other.booleans;
        numbers &= other.numbers;
        dates &= other.dates;
        decorated |= other.decorated;
        grouped |= other.grouped;
        hasTime |= other.hasTime;
        iso &= other.iso;
        currencies |= other.currencies;
        surelyNumeric |= other.surelyNumeric;
        patterned.retainAll(other.patterned);
        shapes[POINT].merge(other.shapes[POINT]);
        shapes[COMMA].merge(other.shapes[COMMA]);
        for (int i = 0; i < witnesses.length; i++) {
            witnesses[i] = Witness.earlier(witnesses[i], other.witnesses[i]);
        }
    }

    private boolean addNumber() {
        boolean point = number.scan(data, start, end, '.');
        if (point) {
            if (number.code) {
                return false;
            }
            keepNumber(POINT);
            if (!number.hasMark && !number.markGrouped) {
                keepNumber(COMMA);
                return true;
            }
            grouped |= number.markGrouped;
            if (number.hasMark && number.fractionDigits != 3) {
                note(Trait.NOT_COMMA);
                return true;
            }
        }
        boolean comma = number.scan(data, start, end, ',');
        if (comma) {
            keepNumber(COMMA);
            note(point ? Trait.EITHER_MARK : Trait.NOT_POINT);
            return !number.code;
        }
        if (point) {
            note(Trait.NOT_COMMA);
            return true;
        }
        shapes[POINT].addNonFinite();
        shapes[COMMA].addNonFinite();
        return options.special(data, start, end) != null;
    }

    private void keepNumber(int mark) {
        number.addTo(shapes[mark], options.percent == CsvOptions.Percent.FRACTION);
        decorated |= number.decorated;
        currencies |= number.currency;
        surelyNumeric |= !number.accounting || number.hasMark || number.currency != 0;
        if (number.percent) {
            note(Trait.PERCENT);
        }
    }

    private boolean addDate() {
        if (!date.scan(data, start, end)) {
            return false;
        }
        boolean dayFirst = date.isValid(true);
        boolean monthFirst = date.needsOrder ? date.isValid(false) : dayFirst;
        if (dayFirst != monthFirst) {
            note(dayFirst ? Trait.NOT_MONTH_FIRST : Trait.NOT_DAY_FIRST);
        } else if (date.dependsOnOrder()) {
            note(Trait.EITHER_ORDER);
        }
        if (date.shortYear) {
            note(Trait.SHORT_YEAR);
        }
        hasTime |= date.hasTime;
        iso &= date.iso;
        return dayFirst || monthFirst;
    }

    private boolean fits(DatetimePattern pattern) {
        try {
            pattern.parse(data, start, end - start, options.zone);
            return true;
        } catch (SinterException e) {
            return false;
        }
    }

    private void note(Trait trait) {
        if (witnesses[trait.ordinal()] == null) {
            witnesses[trait.ordinal()] =
                    new Witness(origin + start, new String(data, start, end - start, StandardCharsets.UTF_8));
        }
    }
}
