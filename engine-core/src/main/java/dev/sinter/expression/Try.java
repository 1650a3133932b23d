package dev.sinter.expression;

import dev.sinter.tree.TreeNode;
import dev.sinter.types.DataType;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * An operation whose own data errors are NULL, as in {@code try_divide}. Those of its operands are still errors.
 *
 * <p>The operation's node is not in the tree: a {@link Call} of this function stands in its place, over the same
 * children. So no rule can move work into or out of the part that may fail, or take the result for not NULL.
 */
public final class Try implements ScalarFunction {
    private final String name;
    private final Invocation operation;

    private Try(String name, Invocation operation) {
        this.name = name;
        this.operation = operation;
    }

    /** The node with its own errors as NULL, shown as a call of {@code name}. */
    public static Expression of(String name, Invocation operation) {
        return new Call(new Try(name, operation), operation.children(), operation.type()).at(operation.origin());
    }

    /** For an expression that was built over some operands: all that it adds to them, casts too, fails to NULL. */
    public static Expression over(String name, Expression built, List<? extends Expression> operands) {
        return over(name, built, operands, true);
    }

    private static Expression over(String name, Expression node, List<? extends Expression> operands, boolean top) {
        for (Expression operand : operands) {
            if (TreeNode.identical(operand, node)) {
                return node;
            }
        }
        Expression rebuilt = node.mapChildren(child -> over(name, child, operands, false));
        return rebuilt instanceof Invocation call && (top || call.nodeCanFail()) ? of(top ? name : "", call) : rebuilt;
    }

    /** Whether the operation is a cast. */
    public boolean casts() {
        return operation instanceof Cast;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Implementation implement(List<Expression> arguments, DataType result) {
        return ((Invocation) operation.withChildren(arguments)).implementation().orNull();
    }

    @Override
    public String render(List<String> arguments) {
        if (operation instanceof Cast) {
            String type = operation.type().sql().toUpperCase(Locale.ROOT);
            return name.isEmpty() ? arguments.get(0) : "TRY_CAST(" + arguments.get(0) + " AS " + type + ")";
        }
        return (name.isEmpty() ? "try" : name) + "(" + String.join(", ", arguments) + ")";
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Try that
                && operation.getClass() == that.operation.getClass()
                && operation.properties().equals(that.operation.properties());
    }

    @Override
    public int hashCode() {
        return operation.properties().hashCode();
    }
}
