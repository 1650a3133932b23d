package dev.sinter.aggregate;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.types.DataType;
import dev.sinter.vector.Scalar;
import java.util.List;

/** {@code product}, of doubles. */
public record Product(String name) implements AggregateFunction {
    @Override
    public Expression declare(AggregateBuffer buffer, List<Expression> arguments, DataType result) {
        Expression guard = buffer.present(arguments);
        Implementation step = Implementation.of(Product.class, "multiply");
        Domain domain = Domain.of(result).withNullable(false);
        List<Attribute> product = buffer.accumulate(
                name,
                arguments,
                guard,
                () -> List.of(
                        new SlotDefinition(name, result).folding(Literal.of(1.0), step, arguments.get(0), domain)));
        return Count.nullIfNone(buffer, guard, product.get(0));
    }

    @Scalar
    public static double multiply(double product, double factor) {
        return product * factor;
    }
}
