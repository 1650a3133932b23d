package dev.sinter.cast;

import static dev.sinter.numeric.Constants.UTC;
import static dev.sinter.numeric.Constants.decimal;
import static dev.sinter.numeric.Constants.evaluate;
import static dev.sinter.numeric.Constants.number;
import static dev.sinter.numeric.Constants.once;
import static dev.sinter.numeric.Constants.rounded;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.coercion.Coercion;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.numeric.Constants;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.YearMonthIntervalType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CastTest {
    private static final DataType HOURS = TypedLiterals.interval("1 hour").type();
    private static final DataType YEARS = TypedLiterals.interval("1 year").type();

    private static Expression cast(Expression value, DataType type) {
        return Casts.explicit(value, type, UTC);
    }

    private static Literal array(DataType element, Literal... values) {
        ArrayType type = new ArrayType(element);
        ArrayVector vector = new ArrayVector(type, 1);
        for (Literal value : values) {
            vector.elements.append(value.value());
        }
        vector.appendArray(0);
        return new Literal(new Value().setNested(vector, 0), type);
    }

    @Test
    void everyAllowedCastRunsAndKeepsTheNumberOne() {
        List<DataType> types = new ArrayList<>(List.of(AtomicType.values()));
        types.addAll(List.of(new DecimalType(5, 0), new DecimalType(9, 2), new DecimalType(30, 2), HOURS, YEARS));
        for (DataType from : types) {
            for (DataType to : types) {
                if (CastRules.canCast(from, to)) {
                    assertThat(evaluate(cast(Literal.nullOf(from), to))).isEqualTo("NULL");
                }
                if (CastRules.canCast(from, to) && isLikeANumber(from) && isLikeANumber(to)) {
                    Expression there = cast(cast(Literal.of(1), from), to);
                    assertThat(evaluate(cast(there, AtomicType.INT)))
                            .as("%s to %s", from, to)
                            .isEqualTo("1");
                }
            }
        }
    }

    private static boolean isLikeANumber(DataType type) {
        return type != AtomicType.STRING && CastRules.canCast(AtomicType.INT, type);
    }

    @Test
    void ansiForbidsSomeCasts() {
        assertThat(CastRules.canCast(AtomicType.DATE, AtomicType.INT)).isFalse();
        assertThat(CastRules.canCast(AtomicType.INT, AtomicType.BINARY)).isFalse();
        assertThat(CastRules.canCast(AtomicType.BOOLEAN, AtomicType.TIMESTAMP)).isFalse();
        assertThat(CastRules.canCast(AtomicType.DOUBLE, HOURS)).isFalse();
        assertThat(CastRules.canCast(YEARS, HOURS)).isFalse();
        assertThat(CastRules.canCast(AtomicType.STRING, new ArrayType(AtomicType.INT)))
                .isFalse();
    }

    @Property(seed = "1", tries = 200)
    void decimalsAgreeWithBigDecimal(@ForAll long seed) {
        Random random = new Random(seed);
        for (int i = 0; i < 30; i++) {
            Literal value = Constants.randomDecimal(random);
            BigDecimal number = number(value);
            DecimalType type = Constants.randomDecimalType(random);
            assertThat(once(cast(value, type))).isEqualTo(rounded(number, type));
            assertThat(once(cast(value, AtomicType.STRING))).isEqualTo(number.toPlainString());
            assertThat(once(cast(Literal.of(number.toString()), type))).isEqualTo(rounded(number, type));
            assertThat(once(cast(value, AtomicType.DOUBLE))).isEqualTo("" + Double.parseDouble(number.toString()));
            assertThat(once(cast(value, AtomicType.FLOAT))).isEqualTo("" + Float.parseFloat(number.toString()));
            BigInteger whole = number.toBigInteger();
            assertThat(once(cast(value, AtomicType.LONG))).isEqualTo(whole.bitLength() < 64 ? "" + whole : "22003");
            assertThat(once(cast(value, AtomicType.SHORT))).isEqualTo(whole.bitLength() < 16 ? "" + whole : "22003");
            double real = number.doubleValue();
            assertThat(once(cast(Literal.of(real), type))).isEqualTo(rounded(BigDecimal.valueOf(real), type));
        }
    }

    @Property(seed = "2", tries = 500)
    void datesAndTimestampsSurviveText(@ForAll int days, @ForAll long micros) {
        Expression date = cast(Literal.of(days, AtomicType.DATE), AtomicType.STRING);
        assertThat(once(date)).isEqualTo(LocalDate.ofEpochDay(days).toString());
        assertThat(Interpreter.fold(cast(date, AtomicType.DATE)).value().low).isEqualTo(days);
        Expression timestamp = cast(Literal.of(micros, AtomicType.TIMESTAMP), AtomicType.STRING);
        assertThat(Interpreter.fold(cast(timestamp, AtomicType.TIMESTAMP)).value().low)
                .isEqualTo(micros);
    }

    @Property(seed = "3", tries = 500)
    void integersAndIntervalsSurviveText(@ForAll long value) {
        assertThat(once(cast(Literal.of(value), AtomicType.STRING))).isEqualTo("" + value);
        for (Literal interval : List.of(
                Literal.of(value, DayTimeIntervalType.DAY_TO_SECOND),
                Literal.of((int) value, YearMonthIntervalType.YEAR_TO_MONTH))) {
            assertThat(Interpreter.fold(cast(cast(interval, AtomicType.STRING), interval.type())))
                    .isEqualTo(interval);
        }
    }

    @Test
    void doublesTruncateWithinRange() {
        assertThat(evaluate(cast(Literal.of(-128.9), AtomicType.BYTE))).isEqualTo("-128");
        assertThat(evaluate(cast(Literal.of(-129.0), AtomicType.BYTE))).isEqualTo("22003");
        assertThat(evaluate(cast(Literal.of(2147483648.0), AtomicType.INT))).isEqualTo("22003");
        assertThat(evaluate(cast(Literal.of(Double.NaN), AtomicType.LONG))).isEqualTo("22003");
        assertThat(evaluate(cast(Literal.of(Double.NaN), new DecimalType(5, 2))))
                .isEqualTo("NULL");
        assertThat(evaluate(cast(Literal.of(Double.NaN), AtomicType.TIMESTAMP))).isEqualTo("22018");
        assertThat(evaluate(cast(Literal.of(2.675), new DecimalType(5, 2)))).isEqualTo("2.68");
        assertThat(evaluate(cast(Literal.of(1e7), AtomicType.STRING))).isEqualTo("1.0E7");
        assertThat(evaluate(cast(Constants.of("0.1", AtomicType.FLOAT), AtomicType.STRING)))
                .isEqualTo("0.1");
    }

    @Test
    void intervalsCountTheirLastField() {
        Literal interval = TypedLiterals.interval("-1 02:03:04.56", "day", "second");
        assertThat(evaluate(cast(interval, AtomicType.INT))).isEqualTo("-93784");
        assertThat(evaluate(cast(interval, AtomicType.SHORT))).isEqualTo("22003");
        assertThat(evaluate(cast(interval, new DecimalType(6, 1)))).isEqualTo("-93784.6");
        assertThat(evaluate(cast(cast(interval, HOURS), AtomicType.STRING))).isEqualTo("INTERVAL '-26' HOUR");
        assertThat(evaluate(cast(decimal("2.7"), HOURS))).isEqualTo("0 02:00:00.000000000");
        assertThat(evaluate(cast(decimal("2.7"), YearMonthIntervalType.YEAR_TO_MONTH)))
                .isEqualTo("0-3");
        assertThat(evaluate(cast(Literal.of(Integer.MAX_VALUE), YEARS))).isEqualTo("22003");
        assertThat(evaluate(cast(Literal.of("1:2"), HOURS))).isEqualTo("22006");
    }

    @Test
    void arraysCastEachElement() {
        Literal texts = array(AtomicType.STRING, Literal.of("1"), Literal.nullOf(AtomicType.STRING), Literal.of(" 3"));
        assertThat(evaluate(texts)).isEqualTo("[\"1\",null,\" 3\"]");
        assertThat(evaluate(cast(texts, new ArrayType(AtomicType.DOUBLE)))).isEqualTo("[1.0,null,3.0]");
        assertThat(evaluate(cast(texts, new ArrayType(AtomicType.DATE)))).isEqualTo("22018");
        Literal nested = array(texts.type(), texts, array(AtomicType.STRING));
        Expression numbers = cast(nested, new ArrayType(new ArrayType(AtomicType.INT)));
        assertThat(evaluate(cast(numbers, AtomicType.STRING))).isEqualTo("[[1, null, 3], []]");
    }

    @Test
    void typesMeetByTheAnsiRules() {
        assertThat(Coercion.commonType(AtomicType.INT, AtomicType.FLOAT)).isEqualTo(AtomicType.DOUBLE);
        assertThat(Coercion.commonType(AtomicType.STRING, AtomicType.BYTE)).isEqualTo(AtomicType.LONG);
        assertThat(Coercion.commonType(AtomicType.INT, new DecimalType(5, 2))).isEqualTo(new DecimalType(12, 2));
        assertThat(Coercion.commonType(new DecimalType(38, 2), new DecimalType(20, 10)))
                .isEqualTo(new DecimalType(38, 2));
        assertThat(Coercion.commonType(List.of(AtomicType.NULL, AtomicType.DATE, AtomicType.TIMESTAMP)))
                .isEqualTo(AtomicType.TIMESTAMP);
        assertThat(Coercion.commonType(AtomicType.STRING, HOURS)).isNull();
        assertThat(Coercion.commonType(AtomicType.BOOLEAN, AtomicType.INT)).isNull();
        assertThat(Coercion.canStore(AtomicType.STRING, AtomicType.INT)).isFalse();
        assertThat(Coercion.canStore(AtomicType.DOUBLE, AtomicType.INT)).isTrue();
    }
}
