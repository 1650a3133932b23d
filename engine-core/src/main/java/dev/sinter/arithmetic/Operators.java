package dev.sinter.arithmetic;

import dev.sinter.SinterException;
import dev.sinter.cast.CastRules;
import dev.sinter.cast.Casts;
import dev.sinter.coercion.Coercion;
import dev.sinter.coercion.LegacyCoercion;
import dev.sinter.coercion.NestedCoercion;
import dev.sinter.context.Dialect;
import dev.sinter.expression.Arithmetic;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Domains;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.In;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Or;
import dev.sinter.expression.operation.Bounds;
import dev.sinter.expression.operation.Operation;
import dev.sinter.expression.operation.Operation.Notation;
import dev.sinter.numeric.Decimals;
import dev.sinter.numeric.FloatArithmetic;
import dev.sinter.numeric.IntegerArithmetic;
import dev.sinter.numeric.IntervalArithmetic;
import dev.sinter.numeric.WrappingArithmetic;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Builds the operators from resolved operands of any type, adding Spark's implicit casts or refusing with 42K09. */
public final class Operators {
    private Operators() {}

    /** An arithmetic operator on numbers, dates, timestamps or intervals. */
    public static Expression arithmetic(
            Arithmetic.Operator operator, Expression left, Expression right, Dialect dialect) {
        if (!TemporalOperators.takes(left.type()) && !TemporalOperators.takes(right.type())) {
            Arithmetic strict = onNumbers(operator, left, right, dialect);
            return dialect.ansi() || !strict.nodeCanFail() ? strict : legacy(strict, dialect);
        }
        Expression result = new TemporalOperators(dialect).resolve(operator, left, right);
        if (result == null) {
            SinterException failure = mismatch(operator.symbol(), List.of(left, right));
            // Spark has made a function of the operator by the time that it checks the other operand.
            boolean shiftsDate = (operator == Arithmetic.Operator.ADD || operator == Arithmetic.Operator.SUBTRACT)
                    && (left.type() == AtomicType.DATE || right.type() == AtomicType.DATE);
            throw shiftsDate ? failure.named("DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE") : failure;
        }
        return result;
    }

    /** As {@link #arithmetic}, with the dialect's implicit casts but with ANSI mode's errors. */
    public static Expression checked(Arithmetic.Operator operator, Expression left, Expression right, Dialect dialect) {
        return TemporalOperators.takes(left.type()) || TemporalOperators.takes(right.type())
                ? arithmetic(operator, left, right, dialect.withAnsi(true))
                : onNumbers(operator, left, right, dialect);
    }

    private static Arithmetic onNumbers(
            Arithmetic.Operator operator, Expression left, Expression right, Dialect dialect) {
        List<Expression> operands = numbers(operator, left, right, dialect);
        return new Arithmetic(operator, operands.get(0), operands.get(1), false, dialect.keepsScale());
    }

    private static Arithmetic legacy(Arithmetic strict, Dialect dialect) {
        Expression left = strict.left();
        Expression right = strict.right();
        if (left.type() instanceof DecimalType a && right.type() instanceof DecimalType b) {
            switch (strict.operator()) {
                case INTEGRAL_DIVIDE -> {
                    left = Casts.to(left, new DecimalType(DecimalType.MAX_PRECISION, a.scale()));
                    right = Casts.to(right, new DecimalType(DecimalType.MAX_PRECISION, b.scale()));
                }
                case DIVIDE, REMAINDER -> right = Divisors.unlessZero(right);
                default -> {}
            }
        }
        return new Arithmetic(strict.operator(), left, right, true, dialect.keepsScale());
    }

    /** Both operands as {@link Arithmetic} wants them. */
    public static List<Expression> numbers(
            Arithmetic.Operator operator, Expression left, Expression right, Dialect dialect) {
        DataType common = dialect.ansi()
                ? Coercion.commonType(left.type(), right.type())
                : LegacyCoercion.ofOperands(left.type(), right.type());
        boolean integral = operator == Arithmetic.Operator.INTEGRAL_DIVIDE;
        if (common == null || !(common.isNumeric() || common == AtomicType.NULL) || (integral && common.isFloating())) {
            throw mismatch(operator.symbol(), List.of(left, right));
        }
        if (common instanceof DecimalType decimal) {
            return List.of(asDecimal(left, decimal), asDecimal(right, decimal));
        }
        DataType type = integral
                ? AtomicType.LONG
                : operator == Arithmetic.Operator.DIVIDE || common == AtomicType.NULL ? AtomicType.DOUBLE : common;
        return List.of(widen(left, common, type, dialect), widen(right, common, type, dialect));
    }

    /** Text is read as the common type, so {@code '1.5' / 2} fails as {@code '1.5' + 2} does. */
    private static Expression widen(Expression operand, DataType common, DataType type, Dialect dialect) {
        return convert(
                operand.type() == AtomicType.STRING ? Casts.to(operand, common, dialect) : operand, type, dialect);
    }

    /** An integer literal counts only the digits that it has, which leaves more of the result for the fraction. */
    private static Expression asDecimal(Expression operand, DecimalType ofNull) {
        DataType type = operand.type();
        if (type.isIntegral() && type != AtomicType.BYTE && operand instanceof Literal literal && !literal.isNull()) {
            return Literal.of(BigDecimal.valueOf(literal.value().low));
        }
        return Casts.to(operand, type == AtomicType.NULL ? ofNull : Coercion.asDecimal(type));
    }

    /** An implicit cast. An integer literal that fits is retyped instead, so that it is still seen as a constant. */
    private static Expression convert(Expression operand, DataType type, Dialect dialect) {
        return !operand.type().equals(type) && fitsAsLiteral(operand, type)
                ? Literal.of(((Literal) operand).value().low, type)
                : Casts.to(operand, type, dialect);
    }

    private static boolean fitsAsLiteral(Expression operand, DataType type) {
        return type.isIntegral()
                && operand.type().isIntegral()
                && operand instanceof Literal literal
                && !literal.isNull()
                && new Domain(literal.value().low, literal.value().low, false).within(Domain.of(type));
    }

    /** Unary minus. */
    public static Expression negate(Expression value, Dialect dialect) {
        Expression operand = signed("-", value, dialect);
        return new Operation("-", Notation.PREFIX, negation(operand.type(), dialect), Bounds.Derived.NEGATION)
                .call(operand.type(), operand);
    }

    /** The method that negates a number or an interval. */
    public static Implementation negation(DataType type, Dialect dialect) {
        if (type == AtomicType.INTERVAL) {
            return Implementation.of(TemporalOperators.calendarOperators(dialect), "negate");
        }
        if (!dialect.ansi() && type.isIntegral()) {
            return Implementation.of(WrappingArithmetic.class, "negate", WrappingArithmetic.spareBits(type));
        }
        if (Coercion.isInterval(type)) {
            return Implementation.of(
                    IntervalArithmetic.class, "negate", Domain.of(type).max());
        }
        return switch (type.layout()) {
            case INT ->
                Implementation.of(
                        IntegerArithmetic.class,
                        "negateInt",
                        (int) Domain.of(type).min(),
                        type);
            case LONG ->
                Implementation.of(IntegerArithmetic.class, "negateLong").safeIf(type instanceof DecimalType);
            case FLOAT -> Implementation.of(FloatArithmetic.class, "negateFloat");
            case DOUBLE -> Implementation.of(FloatArithmetic.class, "negateDouble");
            default -> Implementation.of(Decimals.class, "negate");
        };
    }

    /** Unary plus. */
    public static Expression positive(Expression value, Dialect dialect) {
        Expression operand = signed("+", value, dialect);
        return new Operation("+", Notation.PREFIX, CastRules.identity(operand.type()), new Bounds.Raised(0))
                .call(operand.type(), operand);
    }

    /** The operand of a sign: a number or an interval, with text and a bare NULL as a double. */
    public static Expression signed(String operator, Expression value, Dialect dialect) {
        DataType type = value.type();
        if (type == AtomicType.STRING || type == AtomicType.NULL) {
            return Casts.to(value, AtomicType.DOUBLE, dialect);
        }
        boolean calendar = type == AtomicType.INTERVAL && !operator.equals("abs");
        if (!type.isNumeric() && !Coercion.isInterval(type) && !calendar) {
            throw mismatch(operator, List.of(value));
        }
        return value;
    }

    /** A comparison. One between decimals and integers is exact, whatever their types. */
    public static Expression compare(Comparison.Operator operator, Expression left, Expression right, Dialect dialect) {
        List<Expression> given = dialect.ansi() ? List.of(left, right) : legacyOperands(operator, left, right, dialect);
        List<Expression> operands = comparable(operator.symbol(), given, dialect);
        if (operands == null) {
            int scale = Math.max(Domains.scaleOf(left.type()), Domains.scaleOf(right.type()));
            operands = List.of(saturated(left, scale), saturated(right, scale));
        }
        return new Comparison(operator, operands.get(0), operands.get(1));
    }

    /** Outside ANSI mode, text and booleans take the other side's type, as they do nowhere but in a comparison. */
    private static List<Expression> legacyOperands(
            Comparison.Operator operator, Expression left, Expression right, Dialect dialect) {
        DataType other = NestedCoercion.namedLike(right.type(), left.type());
        DataType common = LegacyCoercion.ofComparison(left.type(), other, operator.flipped() == operator);
        if (common == null) {
            throw mismatch(operator.symbol(), List.of(left, right));
        }
        return left.type().isNumeric() && other.isNumeric()
                ? List.of(left, right)
                : List.of(Casts.to(left, common, dialect), Casts.to(right, common, dialect));
    }

    /** {@code value IN (candidates)}. */
    public static Expression in(Expression value, List<Expression> candidates, Dialect dialect) {
        List<Expression> all = new ArrayList<>(candidates.size() + 1);
        all.add(value);
        all.addAll(candidates);
        List<Expression> operands = comparable("IN", all, dialect);
        if (operands != null) {
            return new In(operands.get(0), operands.subList(1, operands.size()));
        }
        List<Expression> tests = new ArrayList<>(candidates.size());
        for (Expression candidate : candidates) {
            tests.add(compare(Comparison.Operator.EQUAL, value, candidate, dialect));
        }
        return tests.size() == 1 ? tests.get(0) : new Or(tests);
    }

    /** The operands in one type; null if they are decimals and no type holds them all exactly. */
    private static @Nullable List<Expression> comparable(String operator, List<Expression> operands, Dialect dialect) {
        List<DataType> types = Expression.typesOf(operands);
        for (int i = 1; i < types.size(); i++) {
            types.set(i, NestedCoercion.namedLike(types.get(i), types.get(0)));
        }
        DataType common = Coercion.commonType(types, dialect);
        if (common == null || !common.isOrderable()) {
            throw mismatch(operator, operands);
        }
        if (common instanceof DecimalType decimal) {
            common = exactDecimal(operands, decimal);
            if (common == null) {
                return null;
            }
        } else if (common.isIntegral()) {
            common = narrowest(operands, common);
        }
        List<Expression> converted = new ArrayList<>(operands.size());
        for (Expression operand : operands) {
            boolean literal = common instanceof DecimalType && operand instanceof Literal;
            converted.add(convert(literal ? asDecimal(operand, (DecimalType) common) : operand, common, dialect));
        }
        return converted;
    }

    /** The type of the one operand that is not a literal, if the literals fit it: then a column needs no cast. */
    private static DataType narrowest(List<Expression> operands, DataType common) {
        Expression subject = operands.get(operands.get(0) instanceof Literal ? operands.size() - 1 : 0);
        for (Expression operand : operands) {
            if (!operand.type().equals(subject.type()) && !fitsAsLiteral(operand, subject.type())) {
                return common;
            }
        }
        return subject.type();
    }

    private static @Nullable DecimalType exactDecimal(List<Expression> operands, DecimalType common) {
        int whole = 0;
        int scale = 0;
        for (Expression operand : operands) {
            if (operand.type() != AtomicType.NULL) {
                DecimalType type = (DecimalType) asDecimal(operand, common).type();
                whole = Math.max(whole, type.precision() - type.scale());
                scale = Math.max(scale, type.scale());
            }
        }
        return whole + scale <= DecimalType.MAX_PRECISION ? new DecimalType(whole + scale, scale) : null;
    }

    private static Expression saturated(Expression operand, int scale) {
        int own = Domains.scaleOf(operand.type());
        Expression wide = Casts.to(operand, new DecimalType(DecimalType.MAX_PRECISION, own));
        if (own == scale) {
            return wide;
        }
        Implementation method = Implementation.of(Decimals.class, "raiseSaturating", scale - own);
        return new Operation("rescale", Notation.HIDDEN, method, new Bounds.Raised(scale - own))
                .call(new DecimalType(DecimalType.MAX_PRECISION, scale), wide);
    }

    /** The error for operands that an operator does not take. */
    public static SinterException mismatch(String operator, List<Expression> operands) {
        StringJoiner types = new StringJoiner(" and ");
        for (DataType type : operands.size() > 2
                ? new LinkedHashSet<>(Expression.typesOf(operands))
                : Expression.typesOf(operands)) {
            types.add(type.sql());
        }
        SinterException failure =
                new SinterException("42K09", "Type mismatch: " + operator + " cannot be applied to " + types);
        if (operator.equals("IN")) {
            return failure.named("DATATYPE_MISMATCH.DATA_DIFF_TYPES");
        }
        if (operands.size() != 2) {
            return failure.named("DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE");
        }
        Expression left = operands.get(0);
        Expression right = operands.get(1);
        if (left.type().equals(right.type())) {
            return failure.named("DATATYPE_MISMATCH.BINARY_OP_WRONG_TYPE");
        }
        return failure.named(
                "DATATYPE_MISMATCH.BINARY_OP_DIFF_TYPES",
                "sqlExpr",
                "(" + left.sql() + " " + operator + " " + right.sql() + ")",
                "left",
                left.type().sql(),
                "right",
                right.type().sql());
    }
}
