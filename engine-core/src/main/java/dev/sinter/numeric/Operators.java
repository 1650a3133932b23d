package dev.sinter.numeric;

import dev.sinter.SinterException;
import dev.sinter.expression.Arithmetic;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import java.time.ZoneId;
import java.util.List;

public final class Operators {
    private Operators() {}

    public static Expression arithmetic(Arithmetic.Operator operator, Expression left, Expression right, ZoneId zone) {
        throw SinterException.unsupported("Operators");
    }

    public static Expression negate(Expression value, ZoneId zone) {
        throw SinterException.unsupported("Operators");
    }

    public static Expression positive(Expression value, ZoneId zone) {
        throw SinterException.unsupported("Operators");
    }

    public static Expression compare(Comparison.Operator operator, Expression left, Expression right, ZoneId zone) {
        throw SinterException.unsupported("Operators");
    }

    public static Expression in(Expression value, List<Expression> candidates, ZoneId zone) {
        throw SinterException.unsupported("Operators");
    }
}
