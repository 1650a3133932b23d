package dev.sinter.fuzz;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Random window calls whose values do not depend on the order of peers. */
final class RandomWindow {
    private final Dice dice;
    private final RandomExpressions row;

    RandomWindow(Dice dice, RandomExpressions row) {
        this.dice = dice;
        this.row = row;
    }

    /** Calls that count rows need a unique column to break ties. */
    Term call(@Nullable Term unique) {
        String over =
                " OVER (" + (dice.oneIn(3) ? "" : "PARTITION BY " + row.any(0).sql());
        if (unique != null && !dice.oneIn(3)) {
            return positional(over + order(row.any(0).sql()) + ", " + unique.sql());
        }
        String order = order(row.any(0).sql());
        if (dice.oneIn(4)) {
            return new Term(dice.pick("rank()", "dense_rank()") + over + order + ")", Kind.INTEGER);
        }
        Term call = row.call("");
        String frame = dice.oneIn(2)
                ? range()
                : dice.pick("", order, order + " RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING");
        return new Term(call.sql() + over + frame + ")", call.kind());
    }

    private Term positional(String over) {
        Term value = row.any(1);
        String rows = over + frame(" ROWS", "1", dice.pick("2", "5", "70")) + ")";
        return switch (dice.below(5)) {
            case 0 -> new Term(dice.pick("row_number()", "ntile(3)") + over + ")", Kind.INTEGER);
            case 1 ->
                new Term(
                        dice.pick("lag(", "lead(") + value.sql() + ", " + dice.below(3)
                                + (dice.oneIn(2) ? ", " + value.sql() : "") + ")" + over + ")",
                        value.kind());
            case 2 ->
                new Term(
                        (dice.oneIn(3)
                                        ? "nth_value(" + value.sql() + ", 2)"
                                        : dice.pick("first_value(", "last_value(") + value.sql() + ")")
                                + (row.portable ? "" : dice.pick("", " IGNORE NULLS"))
                                + rows,
                        value.kind());
            default -> {
                Term call = row.call("");
                yield new Term(call.sql() + rows, call.kind());
            }
        };
    }

    private String range() {
        return switch (dice.below(4)) {
            case 0 -> order(row.of(Kind.DECIMAL, 0)) + frame(" RANGE", "0.25", "2");
            case 1 ->
                order(row.of(Kind.TIMESTAMP, 0)) + frame(" RANGE", "INTERVAL '1' SECOND", "INTERVAL '86400' SECOND");
            case 2 -> order(row.of(Kind.DATE, 0)) + frame(" RANGE", "INTERVAL '1' DAY", "INTERVAL '4' DAY");
            default -> order(row.of(Kind.INTEGER, 0)) + frame(" RANGE", dice.pick("1", "2"), dice.pick("3", "40"));
        };
    }

    private String frame(String unit, String near, String far) {
        List<String> bounds = List.of(
                "UNBOUNDED PRECEDING",
                far + " PRECEDING",
                near + " PRECEDING",
                "CURRENT ROW",
                near + " FOLLOWING",
                far + " FOLLOWING",
                "UNBOUNDED FOLLOWING");
        int start = dice.below(bounds.size() - 1);
        int end = Math.max(1, start + dice.below(bounds.size() - start));
        return unit + " BETWEEN " + bounds.get(start) + " AND " + bounds.get(end);
    }

    private String order(String key) {
        return " ORDER BY " + key + dice.pick(" ASC", " DESC") + dice.pick(" NULLS FIRST", " NULLS LAST");
    }
}
