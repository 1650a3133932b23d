package dev.sinter.function.calendar;

import static dev.sinter.numeric.Constants.evaluate;
import static dev.sinter.numeric.Constants.refusal;
import static dev.sinter.numeric.Constants.typed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.cast.TypedLiterals;
import dev.sinter.datetime.Dates;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.function.FunctionContext;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.types.AtomicType;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CalendarFunctionsTest {
    private static final ZoneId ZONE = ZoneId.of("America/St_Johns");

    /** In the repeated hour, on a Sunday, at 3:30 behind UTC. */
    private static final Literal MOMENT =
            TypedLiterals.of(AtomicType.TIMESTAMP, "2024-11-03 01:45:07.123456-03:30", ZONE);

    private static Expression call(String name, Expression... arguments) {
        return FunctionRegistry.builtIn().resolve(name, List.of(arguments), new FunctionContext(ZONE));
    }

    private static String extract(String field, Expression source) {
        return typed(call("extract", Literal.of(field), source));
    }

    @Test
    void fieldsAreReadOnTheSessionsWallClock() {
        List<String> names =
                List.of("year", "quarter", "month", "day", "dayofweek", "weekday", "hour", "minute", "second");
        assertThat(names.stream().map(name -> evaluate(call(name, MOMENT))))
                .containsExactly("2024", "4", "11", "3", "1", "6", "1", "45", "7");
        assertThat(extract("SECS", MOMENT)).isEqualTo("7.123456: decimal(8,6)");
        assertThat(extract("dow_iso", MOMENT)).isEqualTo("7: int");
        assertThat(refusal(() -> call("extract", Literal.of("year y"), MOMENT))).isEqualTo("42601");
        assertThat(refusal(() -> call("extract", Literal.of("year"), Literal.of(1))))
                .isEqualTo("42K09");
    }

    @Test
    void fieldsOfAnIntervalKeepItsSign() {
        Literal interval = TypedLiterals.interval("-40 05:06:07.8", "day", "second");
        assertThat(extract("day", interval)).isEqualTo("-40: int");
        assertThat(extract("hour", interval)).isEqualTo("-5: tinyint");
        assertThat(extract("second", interval)).isEqualTo("-7.800000: decimal(8,6)");
        assertThat(extract("month", TypedLiterals.interval("26 months"))).isEqualTo("2: tinyint");
        assertThat(refusal(() -> call("extract", Literal.of("month"), interval)))
                .isEqualTo("42601");
    }

    @Test
    void fieldsDeclareTheirBounds() {
        Attribute date = new Attribute("date", AtomicType.DATE);
        List<Domain> nineties = List.of(new Domain(Dates.of(1992, 1, 1), Dates.of(1998, 12, 31), false));
        assertThat(((Call) call("year", date)).function().bounds(nineties, AtomicType.INT))
                .isEqualTo(new Domain(1992, 1998, true));
        assertThat(((Call) call("month", date)).function().bounds(nineties, AtomicType.INT))
                .isEqualTo(new Domain(1, 12, true));
    }

    @Test
    void truncationIsTheSameWithAConstantPeriodAndAComputedOne() {
        Map<String, String> startsInUtc = Map.of(
                "YYYY", "2024-01-01 03:30:00",
                "quarter", "2024-10-01 02:30:00",
                "mm", "2024-11-01 02:30:00",
                "week", "2024-10-28 02:30:00",
                "day", "2024-11-03 02:30:00",
                "hour", "2024-11-03 04:30:00",
                "millisecond", "2024-11-03 05:15:07.123",
                "fortnight", "NULL");
        startsInUtc.forEach((period, start) -> {
            assertThat(evaluate(call("date_trunc", Literal.of(period), MOMENT))).isEqualTo(start);
            assertThat(evaluate(call("date_trunc", call("lower", Literal.of(period)), MOMENT)))
                    .isEqualTo(start);
        });
        assertThat(evaluate(call("trunc", MOMENT, call("lower", Literal.of("MON")))))
                .isEqualTo("2024-11-01");
        assertThat(evaluate(call("trunc", MOMENT, Literal.of("day")))).isEqualTo("NULL");
    }

    @Test
    void datesMove() {
        assertThat(evaluate(call("date_sub", MOMENT, Literal.of("3")))).isEqualTo("2024-10-31");
        assertThat(evaluate(call("add_months", Literal.of("2024-03-31"), Literal.of(-13))))
                .isEqualTo("2023-02-28");
        assertThat(evaluate(call("add_months", MOMENT, Literal.of(Integer.MIN_VALUE))))
                .isEqualTo("22008");
        assertThat(evaluate(call("datediff", call("last_day", MOMENT), call("to_date", MOMENT))))
                .isEqualTo("27");
        assertThat(refusal(() -> call("date_add", MOMENT, Literal.of(1L)))).isEqualTo("42K09");
        assertThat(refusal(() -> call("to_date", Literal.of("2024"), Literal.of("YYYY"))))
                .isEqualTo("42K0B");
        assertThat(refusal(() -> call("date", Literal.of(1)))).isEqualTo("42K09");
    }
}
