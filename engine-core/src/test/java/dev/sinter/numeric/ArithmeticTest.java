package dev.sinter.numeric;

import static dev.sinter.numeric.Constants.UTC;
import static dev.sinter.numeric.Constants.decimal;
import static dev.sinter.numeric.Constants.evaluate;
import static dev.sinter.numeric.Constants.number;
import static dev.sinter.numeric.Constants.once;
import static dev.sinter.numeric.Constants.refusal;
import static dev.sinter.numeric.Constants.typed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.arithmetic.Operators;
import dev.sinter.cast.TypedLiterals;
import dev.sinter.context.Dialect;
import dev.sinter.expression.Arithmetic.Operator;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ArithmeticTest {
    private static Expression apply(Expression left, Operator operator, Expression right) {
        return Operators.arithmetic(operator, left, right, Dialect.of(UTC));
    }

    private static String expected(Operator operator, BigDecimal left, BigDecimal right, DataType type) {
        if (right.signum() == 0 && operator.compareTo(Operator.DIVIDE) >= 0) {
            return "22012";
        }
        BigDecimal exact = switch (operator) {
            case ADD -> left.add(right);
            case SUBTRACT -> left.subtract(right);
            case MULTIPLY -> left.multiply(right);
            case DIVIDE -> left.divide(right, 60, RoundingMode.DOWN);
            case INTEGRAL_DIVIDE -> left.divide(right, 0, RoundingMode.DOWN);
            case REMAINDER -> left.remainder(right);
        };
        if (type instanceof DecimalType) {
            return Constants.rounded(exact, type);
        }
        BigInteger whole = exact.toBigInteger();
        return whole.bitLength() <= Long.bitCount(Domain.of(type).max()) ? whole.toString() : "22003";
    }

    @Property(seed = "1", tries = 200)
    void decimalsAgreeWithBigDecimal(@ForAll long seed) {
        Random random = new Random(seed);
        for (int i = 0; i < 50; i++) {
            Literal left = Constants.randomDecimal(random);
            Literal right = Constants.randomDecimal(random);
            for (Operator operator : Operator.values()) {
                Expression result = apply(left, operator, right);
                assertThat(i == 0 && seed % 8 == 0 ? evaluate(result) : once(result))
                        .as("%s on %s and %s", result, left.type(), right.type())
                        .isEqualTo(expected(operator, number(left), number(right), result.type()));
            }
        }
    }

    @Property(seed = "2", tries = 500)
    void integersAgreeWithBigDecimal(@ForAll long left, @ForAll long right) {
        for (DataType type : List.of(AtomicType.BYTE, AtomicType.SHORT, AtomicType.INT, AtomicType.LONG)) {
            int unused = Long.numberOfLeadingZeros(Domain.of(type).max()) - 1;
            long a = left << unused >> unused;
            long b = right << unused >> unused;
            for (Operator operator : EnumSet.complementOf(EnumSet.of(Operator.DIVIDE))) {
                Expression result = apply(Literal.of(a, type), operator, Literal.of(b, type));
                assertThat(once(result))
                        .as("%s on %s", result, type)
                        .isEqualTo(expected(operator, BigDecimal.valueOf(a), BigDecimal.valueOf(b), result.type()));
            }
        }
    }

    @Property(seed = "3", tries = 200)
    void twoWordsDivideByOne(@ForAll long seed) {
        Random random = new Random(seed);
        for (int i = 0; i < 100; i++) {
            long divisor =
                    (random.nextBoolean() ? random.nextLong() : 0x8000_0000_FFFF_FFFFL) >>> random.nextInt(64) | 1;
            long high = random.nextBoolean() ? divisor - 1 : Long.remainderUnsigned(random.nextLong(), divisor);
            long low = random.nextLong();
            BigInteger dividend = unsigned(high).shiftLeft(64).add(unsigned(low));
            assertThat(unsigned(Unsigned.divide(high, low, divisor))).isEqualTo(dividend.divide(unsigned(divisor)));
        }
    }

    private static BigInteger unsigned(long word) {
        return new BigInteger(Long.toUnsignedString(word));
    }

    @Property(seed = "4", tries = 1000)
    void decimalsCompareExactly(@ForAll long seed) {
        Random random = new Random(seed);
        Literal left = Constants.randomDecimal(random);
        Literal right = random.nextInt(4) == 0 ? Literal.of(random.nextLong()) : Constants.randomDecimal(random);
        int order = number(left).compareTo(new BigDecimal(once(right)));
        for (Comparison.Operator operator : Comparison.Operator.values()) {
            assertThat(once(Operators.compare(operator, left, right, Dialect.of(UTC))))
                    .isEqualTo("" + operator.holds(order));
        }
    }

    @Test
    void digitsThatNoCommonTypeHoldsStillCount() {
        Literal one = Constants.of("1", new DecimalType(38, 0));
        Literal almost = Constants.of("1." + "0".repeat(36) + "1", new DecimalType(38, 37));
        Literal same = Constants.of("1", new DecimalType(38, 37));
        assertThat(evaluate(Operators.in(one, List.of(almost), Dialect.of(UTC))))
                .isEqualTo("false");
        assertThat(evaluate(Operators.in(one, List.of(almost, same), Dialect.of(UTC))))
                .isEqualTo("true");
        assertThat(evaluate(Operators.in(one, List.of(almost, Literal.nullOf(AtomicType.NULL)), Dialect.of(UTC))))
                .isEqualTo("NULL");
    }

    @Test
    void aColumnIsNotCastToMeetALiteralThatFitsIt() {
        Attribute small = new Attribute("small", AtomicType.SHORT);
        Attribute price = new Attribute("price", new DecimalType(7, 2));
        Comparison.Operator less = Comparison.Operator.LESS;
        assertThat(Operators.compare(less, small, Literal.of(5), Dialect.of(UTC))
                        .child(0))
                .isSameAs(small);
        assertThat(Operators.compare(less, Literal.of(5), price, Dialect.of(UTC))
                        .child(1))
                .isSameAs(price);
        assertThat(Operators.compare(less, small, Literal.of(40_000), Dialect.of(UTC))
                        .child(0)
                        .type())
                .isEqualTo(AtomicType.INT);
    }

    @Test
    void resultTypesLoseFractionBeforeWholeDigits() {
        Literal wide = Constants.of("2", new DecimalType(38, 18));
        assertThat(apply(wide, Operator.ADD, wide).type().sql()).isEqualTo("decimal(38,17)");
        assertThat(typed(apply(wide, Operator.MULTIPLY, wide))).isEqualTo("4.000000: decimal(38,6)");
        assertThat(apply(wide, Operator.MULTIPLY, Literal.of(10)).type().sql()).isEqualTo("decimal(38,15)");
        assertThat(typed(apply(decimal("2.0"), Operator.DIVIDE, Literal.of(3)))).isEqualTo("0.666667: decimal(7,6)");
        assertThat(typed(apply(Literal.of(1), Operator.SUBTRACT, decimal("0.06"))))
                .isEqualTo("0.94: decimal(4,2)");
        assertThat(typed(apply(decimal("7.5"), Operator.REMAINDER, Literal.of(200))))
                .isEqualTo("7.5: decimal(2,1)");
    }

    @Test
    void operandsAreCoerced() {
        Literal nothing = Literal.nullOf(AtomicType.NULL);
        Literal half = Constants.of("0.5", AtomicType.FLOAT);
        assertThat(typed(apply(Literal.of(7), Operator.DIVIDE, Literal.of(2)))).isEqualTo("3.5: double");
        assertThat(typed(apply(Literal.of("7"), Operator.ADD, Literal.of(2)))).isEqualTo("9: bigint");
        assertThat(typed(apply(Literal.of("7.5"), Operator.ADD, Literal.of(2)))).isEqualTo("22018: bigint");
        assertThat(typed(apply(Literal.of("7.5"), Operator.ADD, decimal("2.0"))))
                .isEqualTo("9.5: double");
        assertThat(typed(apply(half, Operator.MULTIPLY, half))).isEqualTo("0.25: float");
        assertThat(typed(apply(half, Operator.SUBTRACT, Literal.of(2)))).isEqualTo("-1.5: double");
        assertThat(typed(apply(nothing, Operator.DIVIDE, Literal.of(0)))).isEqualTo("NULL: double");
        assertThat(typed(apply(nothing, Operator.ADD, nothing))).isEqualTo("NULL: double");
        assertThat(evaluate(apply(Literal.of(1.0), Operator.REMAINDER, Literal.of(-0.0))))
                .isEqualTo("22012");
        assertThat(refusal(() -> apply(half, Operator.INTEGRAL_DIVIDE, half))).isEqualTo("42K09");
        assertThat(refusal(() -> apply(Literal.TRUE, Operator.ADD, Literal.of(1))))
                .isEqualTo("42K09");
    }

    @Test
    void onlyWhatCanFailSaysSo() {
        Attribute price = new Attribute("price", new DecimalType(15, 2));
        Attribute total = new Attribute("total", new DecimalType(38, 2));
        Attribute count = new Attribute("count", AtomicType.LONG);
        assertThat(List.of(
                        apply(price, Operator.MULTIPLY, apply(Literal.of(1), Operator.SUBTRACT, price)),
                        apply(price, Operator.ADD, count),
                        apply(price, Operator.DIVIDE, decimal("7.0")),
                        apply(count, Operator.REMAINDER, Literal.of(7)),
                        apply(count, Operator.INTEGRAL_DIVIDE, Literal.of(7)),
                        Operators.negate(total, Dialect.of(UTC))))
                .noneMatch(Expression::canFail);
        assertThat(List.of(
                        apply(total, Operator.ADD, total),
                        apply(total, Operator.DIVIDE, decimal("0.1")),
                        apply(price, Operator.DIVIDE, price),
                        apply(count, Operator.INTEGRAL_DIVIDE, Literal.of(-1)),
                        Operators.negate(count, Dialect.of(UTC))))
                .allMatch(Expression::canFail);
    }

    @Test
    void theLeastIntegerHasNoNegation() {
        for (DataType type : List.of(AtomicType.BYTE, AtomicType.SHORT, AtomicType.INT, AtomicType.LONG)) {
            Domain all = Domain.of(type);
            assertThat(evaluate(Operators.negate(Literal.of(all.min(), type), Dialect.of(UTC))))
                    .isEqualTo("22003");
            assertThat(evaluate(Operators.negate(Literal.of(all.max(), type), Dialect.of(UTC))))
                    .isEqualTo("-" + all.max());
        }
        assertThat(evaluate(Operators.negate(decimal("18446744073709551616"), Dialect.of(UTC))))
                .isEqualTo("-18446744073709551616");
        assertThat(typed(Operators.positive(Literal.of("-2"), Dialect.of(UTC)))).isEqualTo("-2.0: double");
    }

    @Test
    void datesMoveAndDiffer() {
        Literal date = TypedLiterals.of(AtomicType.DATE, "2024-01-31", ZoneOffset.UTC);
        assertThat(typed(apply(Literal.of(1), Operator.ADD, date))).isEqualTo("2024-02-01: date");
        assertThat(typed(apply(date, Operator.SUBTRACT, TypedLiterals.interval("90 days"))))
                .isEqualTo("2023-11-02: date");
        assertThat(typed(apply(date, Operator.ADD, TypedLiterals.interval("1 month"))))
                .isEqualTo("2024-02-29: date");
        assertThat(typed(apply(date, Operator.SUBTRACT, TypedLiterals.interval("1 hour"))))
                .isEqualTo("2024-01-30 23:00:00: timestamp");
        assertThat(typed(apply(date, Operator.SUBTRACT, Literal.of("2024-02-02"))))
                .isEqualTo("-2 00:00:00.000000000: interval day");
        assertThat(evaluate(apply(date, Operator.ADD, Literal.of(Integer.MAX_VALUE))))
                .isEqualTo("22008");
        assertThat(refusal(() -> apply(date, Operator.ADD, Literal.of(1L)))).isEqualTo("42K09");
        assertThat(refusal(() -> apply(date, Operator.ADD, date))).isEqualTo("42K09");
        assertThat(refusal(() -> apply(Literal.of(1), Operator.SUBTRACT, date))).isEqualTo("42K09");
    }

    @Test
    void aDayFollowsTheWallClockAndAnHourDoesNot() {
        ZoneId paris = ZoneId.of("Europe/Paris");
        Literal before = TypedLiterals.of(AtomicType.TIMESTAMP, "2024-03-30 12:00:00", paris);
        Expression day = Operators.arithmetic(Operator.ADD, before, TypedLiterals.interval("1 day"), Dialect.of(paris));
        Expression hours =
                Operators.arithmetic(Operator.ADD, before, TypedLiterals.interval("23 hours"), Dialect.of(paris));
        assertThat(evaluate(day)).isEqualTo("2024-03-31 10:00:00").isEqualTo(evaluate(hours));
        assertThat(evaluate(Operators.arithmetic(Operator.SUBTRACT, day, before, Dialect.of(paris))))
                .isEqualTo("1 00:00:00.000000000");
        assertThat(evaluate(Operators.arithmetic(
                        Operator.ADD, before, TypedLiterals.interval("1 month"), Dialect.of(paris))))
                .isEqualTo("2024-04-30 10:00:00");
    }

    @Test
    void intervalsRoundHalfUpAndOverflow() {
        Literal months = TypedLiterals.interval("-5 months");
        Literal micros = TypedLiterals.interval("5 microseconds");
        for (Literal two : List.of(Literal.of(2), Literal.of(2.0), decimal("2.00"), Literal.of("2"))) {
            assertThat(typed(apply(months, Operator.DIVIDE, two))).isEqualTo("-0-3: interval year to month");
            assertThat(evaluate(apply(two, Operator.MULTIPLY, micros))).isEqualTo("0 00:00:00.000010000");
            assertThat(evaluate(apply(TypedLiterals.interval("2000000000 months"), Operator.MULTIPLY, two)))
                    .isEqualTo("22015");
        }
        assertThat(evaluate(apply(micros, Operator.DIVIDE, Literal.of(0)))).isEqualTo("22012");
        assertThat(typed(apply(TypedLiterals.interval("1 year"), Operator.SUBTRACT, months)))
                .isEqualTo("1-5: interval year to month");
        assertThat(typed(apply(TypedLiterals.interval("1 year"), Operator.INTEGRAL_DIVIDE, months)))
                .isEqualTo("-2: bigint");
        assertThat(evaluate(Operators.negate(TypedLiterals.interval("-2147483648 months"), Dialect.of(UTC))))
                .isEqualTo("22015");
        assertThat(refusal(() -> apply(months, Operator.ADD, micros))).isEqualTo("42K09");
    }
}
