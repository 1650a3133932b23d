package dev.sinter.aggregate;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.Scalar;
import java.util.List;

/** {@code bit_and}, {@code bit_or} and {@code bit_xor}, by their names. */
public record BitAggregate(String name) implements AggregateFunction {
    @Override
    public boolean ignoresDuplicates() {
        return !name.equals("bit_xor");
    }

    @Override
    public Expression declare(AggregateBuffer buffer, List<Expression> arguments, DataType result) {
        Expression guard = buffer.present(arguments);
        String operator = name.substring("bit_".length());
        Implementation step =
                Implementation.of(BitAggregate.class, operator + (result == AtomicType.LONG ? "Long" : "Int"));
        Literal initial = Literal.of(operator.equals("and") ? -1 : 0, result);
        Domain domain = Domain.of(result).withNullable(false);
        List<Attribute> bits = buffer.accumulate(
                name,
                arguments,
                guard,
                () -> List.of(new SlotDefinition("bits", result).folding(initial, step, arguments.get(0), domain)));
        return Count.nullIfNone(buffer, guard, bits.get(0));
    }

    @Scalar
    public static int andInt(int bits, int value) {
        return bits & value;
    }

    @Scalar
    public static long andLong(long bits, long value) {
        return bits & value;
    }

    @Scalar
    public static int orInt(int bits, int value) {
        return bits | value;
    }

    @Scalar
    public static long orLong(long bits, long value) {
        return bits | value;
    }

    @Scalar
    public static int xorInt(int bits, int value) {
        return bits ^ value;
    }

    @Scalar
    public static long xorLong(long bits, long value) {
        return bits ^ value;
    }
}
