package dev.sinter.connect.translate;

import dev.sinter.Column;
import dev.sinter.Functions;
import dev.sinter.Internals;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.connect.proto.CallFunction;
import dev.sinter.connect.proto.Expression;
import java.util.List;
import java.util.Locale;

/** Calls by name, whose arguments come in the order that SQL has them in. */
final class FunctionCalls {
    private final Expressions expressions;

    FunctionCalls(Expressions expressions) {
        this.expressions = expressions;
    }

    Column translate(Expression.UnresolvedFunction call) {
        return call(call.getFunctionName(), expressions.translate(call.getArgumentsList()), call.getIsDistinct());
    }

    Column translate(CallFunction call) {
        return call(call.getFunctionName(), expressions.translate(call.getArgumentsList()), false);
    }

    private static Column call(String function, List<Column> arguments, boolean distinct) {
        String name = function.toLowerCase(Locale.ROOT);
        if (distinct) {
            return Internals.column(new UnresolvedFunction(
                            name, arguments.stream().map(Internals::operand).toList(), true, null, false)
                    .byName());
        }
        Column operation = Operators.apply(name, arguments);
        return operation != null ? operation : Functions.callFunction(name, arguments.toArray(Column[]::new));
    }
}
