package dev.sinter.function;

import dev.sinter.aggregate.AggregateCall;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Invocation;
import dev.sinter.expression.Literal;
import dev.sinter.expression.ScalarFunction;
import dev.sinter.table.Table;
import java.util.List;

/** A function that the application supplies. Calls of one instance on equal arguments are equal expressions. */
public interface CustomFunction {
    /** Where a call may stand. */
    enum Kind {
        SCALAR,
        AGGREGATE,
        TABLE
    }

    Kind kind();

    /** As the application spells it. */
    String name();

    /** The parameters and the result, for DESCRIBE FUNCTION: {@code (bigint) -> double}. */
    String signature();

    /** Checks and casts the arguments as written. Gives a scalar expression, an aggregate call or a generator. */
    Expression resolve(Arguments call);

    /** Whether evaluating an expression calls the application's code. */
    static boolean runsUserCode(Expression expression) {
        boolean runs = (expression instanceof Call call && call.function() instanceof CustomFunction)
                || (expression instanceof AggregateCall aggregate
                        && (aggregate.function() instanceof CustomFunction
                                || aggregate.function().isBatched()));
        if (expression instanceof Invocation call) {
            runs |= call.implementation().userCode() != null;
            for (Object constant : call.implementation().prepared()) {
                runs |= constant instanceof CustomFunction;
            }
        }
        for (Expression child : expression.children()) {
            runs = runs || runsUserCode(child);
        }
        return runs;
    }

    /** The scalar form of a table function, which gives all rows of a call as one array, and can also stream them. */
    interface Rows extends ScalarFunction {
        /** The rows of one call, read as they are made. */
        Table table(List<Literal> arguments);
    }
}
