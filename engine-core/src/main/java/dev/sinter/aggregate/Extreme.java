package dev.sinter.aggregate;

import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Or;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.vector.Value;
import java.util.List;

/** {@code min} and {@code max}, which on booleans are {@code bool_and} and {@code bool_or}. */
final class Extreme implements AggregateFunction {
    private final String name;
    private final boolean greatest;

    Extreme(String name, boolean greatest) {
        this.name = name;
        this.greatest = greatest;
    }

    /** Whether a type's values fit one word, and have a least and a greatest to start from. */
    static boolean fitsWord(DataType type) {
        return type.isFloating() || (type.layout().isInteger() && type != AtomicType.NULL);
    }

    @Override
    public String nulls() {
        return "$0";
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean ignoresDuplicates() {
        return true;
    }

    @Override
    public Expression declare(AggregateBuffer buffer, List<Expression> arguments, DataType result) {
        Expression value = arguments.get(0);
        Expression guard = buffer.present(arguments);
        if (value.type().layout() == Layout.BYTES && buffer.foldsManyRows()) {
            return buffer.accumulate(kind(), arguments, guard, () -> withPrefix(value))
                    .get(0);
        }
        boolean word = fitsWord(value.type());
        Attribute best = buffer.accumulate(
                        kind(), arguments, guard, () -> List.of(word ? inWord(value) : nullable(value)))
                .get(0);
        return word ? Count.nullIfNone(buffer, guard, best) : best;
    }

    private String kind() {
        return greatest ? "max" : "min";
    }

    private Accumulator.Slot inWord(Expression value) {
        DataType type = value.type();
        Domain domain = Domain.of(type).withNullable(false);
        Literal initial = type.isFloating()
                ? new Literal(new Value().setDouble(greatest ? Double.NEGATIVE_INFINITY : Double.NaN), type)
                : Literal.of(greatest ? domain.min() : domain.max(), type);
        String step = switch (type.layout()) {
            case BOOLEAN -> greatest ? "either" : "both";
            case INT -> greatest ? "maxInt" : "minInt";
            case FLOAT -> greatest ? "maxFloat" : "minFloat";
            case DOUBLE -> greatest ? "maxDouble" : "minDouble";
            default -> greatest ? "maxLong" : "minLong";
        };
        return new SlotDefinition(kind(), type)
                .folding(initial, Implementation.of(Extremes.class, step), value, domain);
    }

    private Accumulator.Slot nullable(Expression value) {
        SlotDefinition best = new SlotDefinition(kind(), value.type());
        return best.slot(
                Literal.nullOf(value.type()), better(best.current(), value), better(best.current(), best.incoming()));
    }

    /** The best string, and its first bytes in a word, by which most rows lose without a look at the string. */
    private List<Accumulator.Slot> withPrefix(Expression value) {
        SlotDefinition best = new SlotDefinition(kind(), value.type());
        SlotDefinition prefix = new SlotDefinition("prefix", AtomicType.LONG);
        Expression leading = Call.of(Implementation.of(Extremes.class, "prefix"), AtomicType.LONG, value);
        Comparison.Operator reaches =
                greatest ? Comparison.Operator.GREATER_OR_EQUAL : Comparison.Operator.LESS_OR_EQUAL;
        Expression wins =
                And.of(List.of(new Comparison(reaches, leading, prefix.current()), beats(value, best.current())));
        Expression otherWins = beats(best.incoming(), best.current());
        return List.of(
                best.slot(
                        Literal.nullOf(value.type()),
                        CaseWhen.of(wins, value, best.current()),
                        CaseWhen.of(otherWins, best.incoming(), best.current())),
                prefix.slot(
                        Literal.of(greatest ? Long.MIN_VALUE : Long.MAX_VALUE),
                        CaseWhen.of(wins, leading, prefix.current()),
                        CaseWhen.of(otherWins, prefix.incoming(), prefix.current())));
    }

    private Expression better(Attribute best, Expression candidate) {
        return CaseWhen.of(beats(candidate, best), candidate, best);
    }

    private Expression beats(Expression candidate, Attribute best) {
        Comparison.Operator operator = greatest ? Comparison.Operator.GREATER : Comparison.Operator.LESS;
        return new Or(List.of(new IsNull(best), new Comparison(operator, candidate, best)));
    }
}
