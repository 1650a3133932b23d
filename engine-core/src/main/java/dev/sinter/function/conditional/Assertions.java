package dev.sinter.function.conditional;

import dev.sinter.SinterException;
import dev.sinter.expression.Call;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;

/** Functions that fail a query on purpose. */
public final class Assertions {
    public static final String NAMES = "raise_error assert_true";

    private Assertions() {}

    @SqlFunction(
            names = "raise_error",
            takes = "string",
            returns = "void",
            description = "Fails the query with this message and SQLSTATE P0001.",
            example = "if(1 < 2, 'fine', raise_error('unordered')) => fine")
    @Scalar(canFail = true, returnsNull = true)
    @SuppressWarnings("DoNotCallSuggester") // Throwing is its purpose.
    public static void raiseError(Value message, Value out) {
        throw new SinterException("P0001", message.isNull ? "NULL" : message.string());
    }

    @SqlFunction(
            names = "assert_true",
            takes = "boolean, string?",
            returns = "void",
            description =
                    "NULL if the condition is true. Otherwise it fails the query, with the message if there is one.",
            example = "assert_true(1 < 2) => NULL")
    public static Expression assertTrue(Arguments call) {
        Expression message = call.size() > 1
                ? call.get(1)
                : Literal.of("The assertion " + call.get(0).sql() + " does not hold");
        Expression failure = Call.of(Implementation.of(Assertions.class, "raiseError"), AtomicType.NULL, message);
        return CaseWhen.of(call.get(0), Literal.nullOf(AtomicType.NULL), failure);
    }
}
