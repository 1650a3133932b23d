package dev.sinter.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.sinter.SinterException;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.types.AtomicType;
import dev.sinter.types.ops.ValueText;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds and evaluates calls of built-in functions. */
public final class Calls {
    private Calls() {}

    /** A literal for a Java value; an expression stays as it is. */
    public static Expression literal(@Nullable Object value) {
        if (value == null) {
            return Literal.nullOf(AtomicType.NULL);
        } else if (value instanceof Expression expression) {
            return expression;
        } else if (value instanceof Integer number) {
            return Literal.of(number.intValue());
        } else if (value instanceof Long number) {
            return Literal.of(number.longValue());
        } else if (value instanceof Double number) {
            return Literal.of(number.doubleValue());
        } else if (value instanceof Boolean truth) {
            return Literal.of(truth.booleanValue());
        } else if (value instanceof byte[] bytes) {
            return new Literal(new Value().setBytes(bytes, 0, bytes.length), AtomicType.BINARY);
        }
        return value instanceof BigDecimal number ? Literal.of(number) : Literal.of((String) value);
    }

    public static Expression call(String name, @Nullable Object... arguments) {
        List<Expression> list = new ArrayList<>();
        for (Object argument : arguments) {
            list.add(literal(argument));
        }
        return FunctionRegistry.builtIn().resolve(name, list, new FunctionContext(ZoneOffset.UTC));
    }

    /** The result as text, which must be the same once the interpreter has switched to a method handle. */
    public static String result(String name, @Nullable Object... arguments) {
        return result(call(name, arguments));
    }

    public static String result(Expression constant) {
        Evaluator evaluator = new Interpreter(List.of()).bind(constant);
        Literal first = new Literal(evaluator.evaluate(new Value[0]), constant.type());
        for (int i = 0; i < 110; i++) {
            evaluator.evaluate(new Value[0]);
        }
        assertThat(new Literal(evaluator.evaluate(new Value[0]), constant.type()))
                .isEqualTo(first);
        return text(first);
    }

    public static String text(Literal value) {
        return value.isNull() ? "NULL" : ValueText.of(value.value(), value.type(), ZoneOffset.UTC);
    }

    /** The failure of an action, which must fail. */
    public static SinterException failure(Runnable action) {
        return assertThrows(SinterException.class, action::run);
    }

    /** The SQLSTATE with which resolving or evaluating a call fails. */
    public static String state(String name, @Nullable Object... arguments) {
        return failure(() -> result(name, arguments)).sqlState();
    }
}
