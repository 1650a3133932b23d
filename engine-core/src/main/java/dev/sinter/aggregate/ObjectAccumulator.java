package dev.sinter.aggregate;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.tree.TreeNode;
import dev.sinter.types.DataType;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * The state that an {@link ImperativeAggregate} has in each group.
 *
 * @param function makes the states
 * @param arguments what an input row gives a state
 * @param guard which input rows do so
 * @param partial the columns that carry a state out of a partial step
 * @param result the column that holds the result after the last step
 */
public record ObjectAccumulator(
        ImperativeAggregate function,
        List<Expression> arguments,
        Expression guard,
        List<Attribute> partial,
        Attribute result) {
    /** Makes states over no rows. */
    public Supplier<ImperativeAggregate.State> factory() {
        List<DataType> types = Expression.typesOf(arguments);
        return () -> function.create(types);
    }

    /** The same with its arguments and guard rewritten. */
    public ObjectAccumulator mapInputs(UnaryOperator<Expression> rewrite) {
        return new ObjectAccumulator(function, TreeNode.map(arguments, rewrite), rewrite.apply(guard), partial, result);
    }
}
