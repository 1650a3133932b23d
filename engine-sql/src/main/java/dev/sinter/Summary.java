package dev.sinter;

import dev.sinter.analysis.unresolved.UnresolvedCast;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.types.AtomicType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A row of text for each statistic of the numeric and string columns, all from one pass. */
final class Summary {
    static final List<String> BASIC = List.of("count", "mean", "stddev", "min", "max");
    static final List<String> WITH_QUARTILES = List.of("count", "mean", "stddev", "min", "25%", "50%", "75%", "max");

    private static final Pattern PERCENTAGE = Pattern.compile("(100(\\.0*)?|\\d{1,2}(\\.\\d*)?)%");

    private Summary() {}

    static DataFrame of(DataFrame frame, List<String> statistics) {
        List<Attribute> columns = new ArrayList<>(frame.plan.output());
        columns.removeIf(column -> !column.type().isNumeric() && column.type() != AtomicType.STRING);
        List<Column> cells = new ArrayList<>();
        for (String statistic : statistics) {
            cells.add(Functions.lit(statistic));
            for (Attribute column : columns) {
                cells.add(statistic(statistic, column).cast(AtomicType.STRING));
            }
        }
        DataFrame wide = frame.agg(Functions.lit(statistics.size()), cells.toArray(new Column[0]));
        List<Expression> arguments = new ArrayList<>(wide.plan.output());
        arguments.set(0, Literal.of(statistics.size()));
        List<String> names = new ArrayList<>(List.of("summary"));
        for (Attribute column : columns) {
            names.add(column.name());
        }
        return wide.select(Column.of(new UnresolvedFunction("stack", arguments)))
                .toDF(names.toArray(new String[0]));
    }

    private static Column statistic(String name, Attribute column) {
        Column value = Column.of(column);
        Column number =
                column.type().isNumeric() ? value : Column.of(new UnresolvedCast(column, AtomicType.DOUBLE, true));
        if (PERCENTAGE.matcher(name).matches()) {
            double fraction = Double.parseDouble(name.substring(0, name.length() - 1)) / 100;
            return Functions.callFunction("approx_percentile", number, Functions.lit(fraction));
        }
        String function = name.toLowerCase(Locale.ROOT);
        return switch (function) {
            case "count", "min", "max", "approx_count_distinct" -> Functions.callFunction(function, value);
            case "mean", "stddev" -> Functions.callFunction(function, number);
            case "count_distinct" -> Functions.countDistinct(value);
            default ->
                throw new SinterException(
                        "22023",
                        "'" + name + "' is not a statistic: use count, count_distinct, approx_count_distinct, mean,"
                                + " stddev, min, max or a percentage such as 75%");
        };
    }
}
