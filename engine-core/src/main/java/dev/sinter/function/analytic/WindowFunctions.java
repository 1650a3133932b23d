package dev.sinter.function.analytic;

import dev.sinter.coercion.Coercion;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.WindowFunction;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.util.List;

/** The functions that need OVER. An example lists the results over {@code ORDER BY x}, where x is 1, 2, 2 and 6. */
public final class WindowFunctions {
    public static final String NAMES = "row_number rank dense_rank percent_rank cume_dist ntile lag lead nth_value";

    private WindowFunctions() {}

    @SqlFunction(
            names = "row_number",
            takes = "",
            returns = "int",
            description = "The row's position in its partition, from 1.",
            example = "row_number() => 1, 2, 3, 4")
    public static Expression rowNumber(Arguments call) {
        return new WindowFunction(WindowFunction.Kind.ROW_NUMBER, call.list());
    }

    @SqlFunction(
            names = "rank",
            takes = "any...",
            returns = "int",
            description = "One more than the number of rows that sort before this one. Arguments are ignored.",
            example = "rank() => 1, 2, 2, 4")
    public static Expression rank(Arguments call) {
        return new WindowFunction(WindowFunction.Kind.RANK, List.of());
    }

    @SqlFunction(
            names = "dense_rank",
            takes = "any...",
            returns = "int",
            description = "One more than the number of different values that sort before this row's.",
            example = "dense_rank() => 1, 2, 2, 3")
    public static Expression denseRank(Arguments call) {
        return new WindowFunction(WindowFunction.Kind.DENSE_RANK, List.of());
    }

    @SqlFunction(
            names = "percent_rank",
            takes = "any...",
            returns = "double",
            description = "The share of the partition's other rows that sort before this one.",
            example = "percent_rank() => 0.0, 0.3333333333333333, 0.3333333333333333, 1.0")
    public static Expression percentRank(Arguments call) {
        return new WindowFunction(WindowFunction.Kind.PERCENT_RANK, List.of());
    }

    @SqlFunction(
            names = "cume_dist",
            takes = "",
            returns = "double",
            description = "The share of the partition's rows that do not sort after this one.",
            example = "cume_dist() => 0.25, 0.75, 0.75, 1.0")
    public static Expression cumulativeDistribution(Arguments call) {
        return new WindowFunction(WindowFunction.Kind.CUME_DIST, call.list());
    }

    @SqlFunction(
            names = "ntile",
            takes = "any?",
            returns = "int",
            description = "The number, from 1, of the row's part when the partition is cut into so many equal parts.",
            example = "ntile(2) => 1, 1, 2, 2")
    public static Expression tile(Arguments call) {
        Literal parts = call.size() == 0 ? Literal.of(1) : call.constant(0);
        if (parts.type() != AtomicType.INT || parts.isNull() || parts.value().low <= 0) {
            throw call.mismatch("the number of parts must be a positive int")
                    .named("DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE");
        }
        return new WindowFunction(WindowFunction.Kind.NTILE, List.of(parts));
    }

    @SqlFunction(
            names = "lag",
            takes = "any, int = 1, any?",
            returns = "same",
            description = "The value so many rows earlier, or the third argument if there is no such row.",
            example = "lag(x) => NULL, 1, 2, 2")
    public static Expression lag(Arguments call) {
        return shifted(WindowFunction.Kind.LAG, call);
    }

    @SqlFunction(
            names = "lead",
            takes = "any, int = 1, any?",
            returns = "same",
            description = "The value so many rows later, or the third argument if there is no such row.",
            example = "lead(x, 2, 0) => 2, 6, 0, 0")
    public static Expression lead(Arguments call) {
        return shifted(WindowFunction.Kind.LEAD, call);
    }

    @SqlFunction(
            names = "nth_value",
            takes = "any, int",
            returns = "same",
            description = "The value of the frame's n-th row, from 1, or NULL if the frame has fewer rows.",
            example = "nth_value(x, 2) => NULL, 2, 2, 2")
    public static Expression nthValue(Arguments call) {
        Literal place = call.constant(1);
        if (place.isNull() || place.value().low <= 0) {
            throw call.mismatch("the place must be a positive int").named("DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE");
        }
        return new WindowFunction(WindowFunction.Kind.NTH_VALUE, List.of(call.get(0), place));
    }

    private static Expression shifted(WindowFunction.Kind kind, Arguments call) {
        Literal offset = call.constant(1);
        if (offset.isNull()) {
            throw call.mismatch("the offset must not be NULL");
        }
        DataType type = call.type(0);
        if (call.size() > 2 && !Coercion.canImplicitlyCast(call.type(2), type)) {
            throw call.mismatch("the default must convert to " + type.sql());
        }
        Expression fallback = call.size() > 2 ? call.cast(2, type) : Literal.nullOf(type);
        return new WindowFunction(kind, List.of(call.get(0), offset, fallback));
    }
}
