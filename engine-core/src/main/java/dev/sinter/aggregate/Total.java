package dev.sinter.aggregate;

import dev.sinter.coercion.Coercion;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.Cast;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.numeric.Decimals;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Layout;
import java.util.List;

/**
 * The exact sum of integers, decimals or intervals: a two's complement integer in as few words as are proven to hold it.
 * The words that are not stored repeat the sign.
 *
 * @param words from the lowest: slots, or expressions over them
 * @param guard the rows that are added
 * @param range bounds on a total of one word
 */
record Total(List<? extends Expression> words, Expression guard, Domain range) {
    private static final Literal ZERO = Literal.of(0L);
    private static final DataType WORD = AtomicType.LONG;

    static Total of(AggregateBuffer buffer, Expression argument) {
        Expression value = withoutWidening(argument);
        Expression guard = buffer.present(List.of(value));
        Domain domain = buffer.input().of(value);
        Domain range = rangeOfSum(domain, buffer.maxRows());
        boolean fitsLong = domain.isBounded() || value.type().layout() != Layout.WIDE;
        if (!range.isBounded() && fitsLong && buffer.maxRows() <= Integer.MAX_VALUE) {
            List<Attribute> sums = buffer.accumulate("sum", List.of(value), guard, () -> withoutCarries(asLong(value)));
            return new Total(
                    List.of(sums.get(0), Sums.call("highOfHalves", WORD, sums.get(0), sums.get(1))), guard, range);
        }
        List<Attribute> words = buffer.accumulate("sum", List.of(value), guard, () -> {
            if (range.isBounded()) {
                return List.of(new SlotDefinition("sum", WORD).folding(ZERO, Sums.method("add"), asLong(value), range));
            }
            return fitsLong ? twoWords(asLong(value)) : ofWide(value, !fitsTwoWords(value, buffer.maxRows()));
        });
        return new Total(words, guard, range);
    }

    Expression low() {
        return words.get(0);
    }

    Expression high() {
        return words.size() > 1 ? words.get(1) : Sums.call("sign", WORD, low());
    }

    Expression top() {
        return words.size() > 2 ? words.get(2) : Sums.call("sign", WORD, high());
    }

    /** The total as a value of a type with the scale of the values added, or an error if it does not fit. */
    Expression as(DataType type) {
        if (words.size() == 1 && type.layout() == Layout.WIDE) {
            return Sums.relabel(Implementation.of(Decimals.class, "widen"), low(), type);
        }
        if (words.size() == 1 && type.layout() == Layout.LONG && range.within(Domain.of(type))) {
            return type == WORD ? low() : Sums.relabel(Sums.method("stored"), low(), type);
        }
        return Call.of(Totals.narrowing(type), type, top(), high(), low());
    }

    /** Looks through casts that change no stored integer. */
    private static Expression withoutWidening(Expression argument) {
        Expression value = argument;
        while (value instanceof Cast && widens(value.child(0).type(), value.type())) {
            value = value.child(0);
        }
        return value;
    }

    private static boolean widens(DataType from, DataType to) {
        if (to instanceof DecimalType target && (from.isIntegral() || from instanceof DecimalType)) {
            DecimalType source = Coercion.asDecimal(from);
            return source.scale() == target.scale() && source.precision() <= target.precision();
        }
        return from.isIntegral() && to.isIntegral() && Domain.of(from).within(Domain.of(to));
    }

    private static Domain rangeOfSum(Domain value, long rows) {
        long magnitude = value.magnitude();
        if (!value.isBounded() || (magnitude > 0 && rows >= Long.MAX_VALUE / magnitude)) {
            return Domain.ANY;
        }
        return new Domain(Math.min(0, value.min()) * rows, Math.max(0, value.max()) * rows, false);
    }

    private static Expression asLong(Expression value) {
        return switch (value.type().layout()) {
            case INT -> Sums.relabel(Sums.method("extend"), value, WORD);
            case WIDE -> Sums.unscaled(value);
            default -> value;
        };
    }

    /** Two plain sums, of the values and of their upper halves, from which the carries follow at the end. */
    private static List<Accumulator.Slot> withoutCarries(Expression value) {
        Domain any = Domain.ANY.withNullable(false);
        return List.of(
                new SlotDefinition("low", WORD).folding(ZERO, Sums.method("add"), value, any),
                new SlotDefinition("upper", WORD)
                        .folding(ZERO, Sums.method("add"), Sums.call("upperHalf", WORD, value), any));
    }

    private static List<Accumulator.Slot> twoWords(Expression value) {
        SlotDefinition low = new SlotDefinition("low", WORD);
        SlotDefinition high = new SlotDefinition("high", WORD);
        return List.of(
                low.folding(ZERO, Sums.method("add"), value, Domain.ANY.withNullable(false)),
                high.slot(ZERO, Sums.call("carry", WORD, high.current(), low.current(), value), mergeHigh(high, low)));
    }

    /** Two words hold 38 digits. */
    private static boolean fitsTwoWords(Expression wide, long rows) {
        return wide.type() instanceof DecimalType decimal
                && rows <= Domain.powerOfTen(Math.min(18, DecimalType.MAX_PRECISION - decimal.precision()));
    }

    private static List<Accumulator.Slot> ofWide(Expression wide, boolean threeWords) {
        SlotDefinition low = new SlotDefinition("low", WORD);
        SlotDefinition high = new SlotDefinition("high", WORD);
        SlotDefinition top = new SlotDefinition("top", WORD);
        Expression valueLow = Sums.half(wide, false);
        Expression valueHigh = Sums.half(wide, true);
        Expression valueTop = Sums.call("sign", WORD, valueHigh);
        List<Accumulator.Slot> words = List.of(
                low.slot(
                        ZERO,
                        Sums.call("add", WORD, low.current(), valueLow),
                        Sums.call("add", WORD, low.current(), low.incoming())),
                high.slot(
                        ZERO,
                        Sums.call("addHigh", WORD, high.current(), low.current(), valueHigh, valueLow),
                        mergeHigh(high, low)),
                top.slot(
                        ZERO,
                        Sums.call(
                                "addTop",
                                WORD,
                                top.current(),
                                high.current(),
                                low.current(),
                                valueTop,
                                valueHigh,
                                valueLow),
                        Sums.call(
                                "addTop",
                                WORD,
                                top.current(),
                                high.current(),
                                low.current(),
                                top.incoming(),
                                high.incoming(),
                                low.incoming())));
        return threeWords ? words : words.subList(0, 2);
    }

    private static Expression mergeHigh(SlotDefinition high, SlotDefinition low) {
        return Sums.call("addHigh", WORD, high.current(), low.current(), high.incoming(), low.incoming());
    }
}
