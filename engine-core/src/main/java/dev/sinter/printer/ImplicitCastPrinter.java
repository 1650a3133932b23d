package dev.sinter.printer;

import dev.sinter.cast.Casts;
import dev.sinter.expression.Call;
import dev.sinter.expression.Cast;
import dev.sinter.expression.Expression;
import dev.sinter.expression.WrittenCall;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.types.ArrayType;
import dev.sinter.types.DataType;
import java.util.ArrayList;
import java.util.List;

/** Spells out the casts that a function applies to its arguments, since Spark adds fewer of its own accord. */
final class ImplicitCastPrinter {
    private ImplicitCastPrinter() {}

    /** {@code node} is what the call on these arguments was lowered to. */
    static List<Expression> spelledOut(WrittenCall call, List<Expression> arguments, Expression node) {
        FunctionRegistry functions = FunctionRegistry.builtIn();
        if (!functions.contains(call.name()) || functions.takesLambda(call.name())) {
            return arguments;
        }
        List<DataType> accepted = functions.acceptedTypes(call.name(), Expression.typesOf(arguments), call.dialect());
        List<Expression> cast = new ArrayList<>();
        for (Expression argument : arguments) {
            cast.add(widened(Casts.to(argument, accepted.get(cast.size()), call.dialect()), node));
        }
        return cast;
    }

    /** A function of a collection and a value brings them to one element type, which no signature can state. */
    private static Expression widened(Expression argument, Expression node) {
        if (!(node instanceof Call)
                || node.children().isEmpty()
                || !(node.child(0).type() instanceof ArrayType array)) {
            return argument;
        }
        for (Expression child : node.children()) {
            if (child instanceof Cast cast
                    && cast.isImplicit()
                    && (cast.type().equals(array) || cast.type().equals(array.element()))
                    && cast.child(0).equals(argument)) {
                return cast;
            }
        }
        return argument;
    }
}
