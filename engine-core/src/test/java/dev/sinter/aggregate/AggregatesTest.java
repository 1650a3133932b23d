package dev.sinter.aggregate;

import static dev.sinter.function.Calls.failure;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinter.cast.Casts;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.expression.Literal;
import dev.sinter.function.Calls;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.YearMonthIntervalType;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AggregatesTest {
    private static final DecimalType WIDEST = new DecimalType(38, 0);
    private static final String NINES = "9".repeat(38);

    private static AggregateCall call(String name, Object... arguments) {
        return (AggregateCall) Calls.call(name, arguments);
    }

    /** Values of a type from text, with spaces between them. */
    private static List<Literal> values(DataType type, String text) {
        return Pattern.compile(" ")
                .splitAsStream(text)
                .filter(word -> !word.isEmpty())
                .map(word ->
                        word.equals("NULL") ? Literal.nullOf(type) : Interpreter.fold(Casts.to(Literal.of(word), type)))
                .toList();
    }

    /** The result as text, which must not depend on how the rows are split. */
    private static String result(String name, DataType type, String text) {
        Attribute column = new Attribute("x", type);
        return result(AggregateDriver.of(column, call(name, column)), values(type, text));
    }

    private static String result(AggregateDriver driver, List<Literal> values) {
        List<Literal> whole = driver.run(values, values.size() + 1);
        assertThat(driver.run(values, 1)).isEqualTo(whole);
        assertThat(driver.run(values, 2)).isEqualTo(whole);
        return whole.stream().map(Calls::text).collect(Collectors.joining(" "));
    }

    private static AggregateDriver knowing(Attribute column, Domain domain, long rows, AggregateCall... calls) {
        AggregateBuffer buffer = new AggregateBuffer(new Facts(Map.of(column, domain)), rows, true);
        return new AggregateDriver(List.of(column), buffer, List.of(calls));
    }

    @Test
    void noRowsGiveNullExceptInCounts() {
        for (String rows : List.of("", "NULL NULL")) {
            for (String name : List.of("sum", "avg", "min", "max", "first", "last", "stddev", "var_pop")) {
                for (DataType type :
                        List.of(AtomicType.INT, AtomicType.DOUBLE, WIDEST, AtomicType.STRING, AtomicType.NULL)) {
                    assertThat(result(name, type, rows)).isEqualTo("NULL");
                }
            }
            assertThat(result("bool_and", AtomicType.BOOLEAN, rows)).isEqualTo("NULL");
            assertThat(result("count", AtomicType.INT, rows)).isEqualTo("0");
            assertThat(result("count_if", AtomicType.BOOLEAN, rows)).isEqualTo("0");
        }
    }

    @Test
    void onlyTheFinalSumCanOverflow() {
        String max = Long.toString(Long.MAX_VALUE);
        assertThat(result("sum", AtomicType.LONG, max + " " + max + " -" + max)).isEqualTo(max);
        assertThat(result("sum", WIDEST, (NINES + " ").repeat(5) + ("-" + NINES + " ").repeat(6)))
                .isEqualTo("-" + NINES);
        assertThat(failure(() -> result("sum", AtomicType.LONG, max + " 1")).sqlState())
                .isEqualTo("22003");
        for (String rows : List.of(NINES + " 1", "-" + NINES + " -1", (NINES + " ").repeat(4))) {
            assertThat(failure(() -> result("sum", WIDEST, rows)).sqlState()).isEqualTo("22003");
        }
        assertThat(failure(() -> result("avg", WIDEST, NINES)).sqlState()).isEqualTo("22003");
        assertThat(result("avg", AtomicType.LONG, max + " " + max)).isEqualTo("9.223372036854776E18");
    }

    @Test
    void decimalSumsAndMeansAgreeWithBigDecimalInEveryWidth() {
        Random random = new Random(3);
        for (int round = 0; round < 300; round++) {
            DecimalType type = new DecimalType(4 + random.nextInt(31), 2);
            int bits = 1 + random.nextInt(type.precision() * 3);
            List<Literal> values = new ArrayList<>();
            BigDecimal sum = BigDecimal.ZERO;
            for (int i = round % 30 == 0 ? 150 : 1 + random.nextInt(8); i > 0; i--) {
                BigInteger unscaled =
                        new BigInteger(bits, random).multiply(BigInteger.valueOf(random.nextBoolean() ? 1 : -1));
                values.add(new Literal(new Value().setUnscaled(unscaled), type));
                sum = sum.add(new BigDecimal(unscaled, 2));
            }
            BigDecimal mean = sum.divide(BigDecimal.valueOf(values.size()), 6, RoundingMode.HALF_UP);
            Attribute column = new Attribute("x", type);
            Domain domain = bits < 63 ? new Domain(-(1L << bits), 1L << bits, false) : Domain.ANY;
            long rows = random.nextBoolean() ? values.size() : Long.MAX_VALUE;
            assertThat(result(knowing(column, domain, rows, call("sum", column), call("avg", column)), values))
                    .isEqualTo(sum.toPlainString() + " " + mean.toPlainString());
        }
    }

    @Test
    void proofsAndSharingSaveSlots() {
        Attribute price = new Attribute("price", new DecimalType(30, 2));
        Domain small = new Domain(0, 1000, false);
        AggregateCall[] calls = {call("sum", price), call("avg", price), call("count", price), call("count")};
        assertThat(knowing(price, small, 1000, calls).slotCount()).isEqualTo(2);
        assertThat(knowing(price, small, Long.MAX_VALUE, calls).slotCount()).isEqualTo(3);
        assertThat(knowing(price, Domain.ANY.withNullable(false), 100_000_000, calls)
                        .slotCount())
                .isEqualTo(3);
        assertThat(knowing(price, Domain.ANY.withNullable(false), 100_000_001, calls)
                        .slotCount())
                .isEqualTo(4);

        Attribute number = new Attribute("number", AtomicType.INT);
        AggregateCall widened = call("sum", Casts.to(number, AtomicType.LONG));
        assertThat(knowing(number, small, 10, call("sum", number), widened).slotCount())
                .isEqualTo(1);
        assertThat(knowing(number, small, 10, call("min", number), call("max", number))
                        .slotCount())
                .isEqualTo(2);
        assertThat(knowing(number, small, 10, call("stddev", number), call("var_pop", number))
                        .slotCount())
                .isEqualTo(3);
    }

    @Test
    void aCastThatChangesValuesIsKept() {
        Attribute column = new Attribute("x", new DecimalType(5, 1));
        AggregateDriver driver = AggregateDriver.of(column, call("sum", Casts.to(column, new DecimalType(9, 0))));
        assertThat(result(driver, values(column.type(), "1.5 1.5"))).isEqualTo("4");
    }

    @Test
    void resultTypesAreSparks() {
        Attribute money = new Attribute("money", new DecimalType(15, 2));
        Attribute fraction = new Attribute("fraction", new DecimalType(38, 36));
        assertThat(call("sum", money).type()).isEqualTo(new DecimalType(25, 2));
        assertThat(call("avg", money).type()).isEqualTo(new DecimalType(19, 6));
        assertThat(call("avg", fraction).type()).isEqualTo(new DecimalType(38, 38));
        assertThat(result("sum", AtomicType.BYTE, "100 100")).isEqualTo("200");
        assertThat(result("sum", AtomicType.FLOAT, "0.5 NULL 2")).isEqualTo("2.5");
        assertThat(result("avg", AtomicType.STRING, "1 2")).isEqualTo("1.5");
    }

    @Test
    void intervalsRoundHalfAwayFromZero() {
        for (DataType type : List.of(YearMonthIntervalType.YEAR_TO_MONTH, DayTimeIntervalType.DAY_TO_SECOND)) {
            Attribute column = new Attribute("x", type);
            AggregateDriver driver = AggregateDriver.of(column, call("sum", column), call("avg", column));
            assertThat(driver.run(List.of(Literal.of(-1, type), Literal.of(-2, type)), 1))
                    .containsExactly(Literal.of(-3, type), Literal.of(-2, type));
            Literal most = Literal.of(Domain.of(type).max(), type);
            assertThat(failure(() -> driver.run(List.of(most, most), 1)).sqlState())
                    .isEqualTo("22015");
        }
    }

    @Test
    void extremesOfEveryLayout() {
        assertThat(result("min", AtomicType.LONG, Long.MAX_VALUE + " NULL")).isEqualTo(Long.toString(Long.MAX_VALUE));
        assertThat(result("max", AtomicType.BYTE, "-128")).isEqualTo("-128");
        assertThat(result("max", AtomicType.DATE, "2020-01-02 NULL 1960-05-06")).isEqualTo("2020-01-02");
        assertThat(result("min", WIDEST, "5 NULL -" + NINES + " 0")).isEqualTo("-" + NINES);
        assertThat(result("max", AtomicType.STRING, "z NULL é a")).isEqualTo("é");
        assertThat(result("bool_and", AtomicType.BOOLEAN, "true NULL true")).isEqualTo("true");
        assertThat(result("bool_or", AtomicType.BOOLEAN, "false NULL false")).isEqualTo("false");
        for (DataType type : List.of(AtomicType.FLOAT, AtomicType.DOUBLE)) {
            assertThat(result("max", type, "1 NaN Infinity")).isEqualTo("NaN");
            assertThat(result("min", type, "NaN 1 NaN")).isEqualTo("1.0");
            assertThat(result("min", type, "NaN")).isEqualTo("NaN");
            assertThat(result("max", type, "-Infinity")).isEqualTo("-Infinity");
        }
    }

    @Test
    void firstAndLastKeepNullsUnlessToldNotTo() {
        Attribute column = new Attribute("x", AtomicType.STRING);
        AggregateDriver driver = AggregateDriver.of(
                column,
                call("first", column),
                call("first", column, true),
                call("last", column),
                call("last", column, true),
                Aggregates.anyValue(column));
        assertThat(result(driver, values(AtomicType.STRING, "NULL a b NULL"))).isEqualTo("NULL a NULL b a");
        assertThat(result(driver, values(AtomicType.STRING, "a NULL b"))).isEqualTo("a a b b a");
    }

    @Test
    void aFilterGuardsOnlyItsOwnCall() {
        Attribute column = new Attribute("x", AtomicType.INT);
        Expression large = new Comparison(Comparison.Operator.GREATER, column, Literal.of(1));
        AggregateCall sum = call("sum", column);
        AggregateDriver driver = AggregateDriver.of(
                column, sum, sum.with(sum.arguments(), false, large), call("count"), call("count", 1, column));
        assertThat(result(driver, values(AtomicType.INT, "1 NULL 2 3"))).isEqualTo("6 5 4 3");
        assertThat(result(driver, values(AtomicType.INT, "1"))).isEqualTo("1 NULL 1 1");
    }

    @Test
    void varianceKeepsItsDigitsFarFromZero() {
        Attribute column = new Attribute("x", AtomicType.DOUBLE);
        List<Literal> values =
                IntStream.range(0, 301).mapToObj(i -> Literal.of(1e12 + i)).toList();
        for (int partSize : new int[] {1, 7, 301}) {
            Literal variance = AggregateDriver.of(column, call("var_pop", column))
                    .run(values, partSize)
                    .get(0);
            assertThat(variance.value().real).isCloseTo((301.0 * 301 - 1) / 12, within(1e-3));
        }
        assertThat(result("var_samp", AtomicType.DOUBLE, "1e300")).isEqualTo("NULL");
        assertThat(result("var_pop", AtomicType.DOUBLE, "1e300")).isEqualTo("0.0");
    }
}
