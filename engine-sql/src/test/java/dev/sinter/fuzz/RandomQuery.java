package dev.sinter.fuzz;

import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A random query that has one right answer, and whose work is bounded. */
final class RandomQuery {
    private static final long MAX_WORK = 1_000_000;
    private static final long MAX_RESULT_ROWS = 3000;

    /** A query or a FROM clause, its columns, and a bound on its rows. */
    private record Relation(String sql, List<Term> columns, long rows) {}

    /** Whether DuckDB gives the same answer. */
    final boolean portable;

    /** Whether the order of the rows is part of the answer. */
    final boolean ordered;

    final String sql;

    private final Dice dice;
    private final List<RandomTable> tables;
    private final List<Relation> named = new ArrayList<>();
    private int names;

    RandomQuery(long seed, List<RandomTable> tables) {
        this.dice = new Dice(seed);
        this.tables = tables;
        portable = !dice.oneIn(3);
        String with = "";
        if (dice.oneIn(5)) {
            Relation common = select(1, 1000, List.of(), List.of());
            with = "WITH w AS (" + common.sql() + ") ";
            named.add(new Relation("w", common.columns(), common.rows()));
        }
        Relation query = query(dice.below(3), MAX_WORK);
        boolean large = query.rows() > MAX_RESULT_ROWS;
        ordered = large || dice.oneIn(3);
        sql = with + query.sql() + (ordered ? order(query) + (large || dice.oneIn(2) ? limit() : "") : "");
    }

    private Relation query(int depth, long budget) {
        return query(depth, budget, List.of(), List.of());
    }

    private Relation query(int depth, long budget, List<Term> outer, List<Kind> wanted) {
        Relation first = select(depth, budget, outer, wanted);
        if (!dice.oneIn(5)) {
            return first;
        }
        Relation second = select(
                depth - 1,
                budget,
                dice.oneIn(3) ? List.of() : outer,
                first.columns().stream().map(Term::kind).toList());
        String operator = dice.pick(
                " UNION ALL ", " UNION ALL ", " UNION ", " INTERSECT ", " INTERSECT ALL ", " EXCEPT ", " EXCEPT ALL ");
        return new Relation(first.sql() + operator + second.sql(), first.columns(), first.rows() + second.rows());
    }

    /** A SELECT that may refer to outer columns, and gives columns of the wanted kinds if there are any. */
    private Relation select(int depth, long budget, List<Term> outer, List<Kind> wanted) {
        Relation from = from(depth, budget);
        RandomExpressions row = over(from.columns());
        long rest = budget / from.rows();
        String body = " FROM " + from.sql() + where(from, outer, depth, rest);
        List<Term> visible = from.columns();
        long rows = from.rows();
        boolean grouped = dice.oneIn(3);
        if (grouped) {
            List<Term> keys = new ArrayList<>();
            for (int i = dice.below(4); i > 0; i--) {
                keys.add(dice.pick(from.columns()));
            }
            keys = keys.stream().distinct().toList();
            visible = new ArrayList<>(keys);
            for (int i = dice.below(3); i >= 0; i--) {
                visible.add(row.aggregate());
            }
            boolean rollup = !keys.isEmpty() && outer.isEmpty() && dice.oneIn(5);
            if (rollup) {
                visible.add(new Term("grouping(" + dice.pick(keys).sql() + ")", Kind.INTEGER));
            }
            rows = keys.isEmpty() ? 1 : rollup ? 8 * rows : rows;
            body += keys.isEmpty()
                    ? ""
                    : " GROUP BY "
                            + (rollup ? dice.pick("ROLLUP (", "CUBE (") + Term.list(keys) + ")" : Term.list(keys));
            // The dialects differ on the grand total of no rows.
            body += rollup
                    ? " HAVING count(*) > 0"
                    : dice.oneIn(4) ? " HAVING " + row.aggregate().sql() + " IS NOT NULL" : "";
        }
        List<Term> columns = new ArrayList<>();
        StringJoiner list = new StringJoiner(", ", "SELECT " + hint(from) + (dice.oneIn(8) ? "DISTINCT " : ""), "");
        int width = !wanted.isEmpty() ? wanted.size() : grouped ? visible.size() : 1 + dice.below(4);
        for (int i = 0; i < width; i++) {
            Term value;
            if (!wanted.isEmpty()) {
                value = new Term(over(visible).of(wanted.get(i), 1), wanted.get(i));
            } else if (grouped) {
                value = visible.get(i);
            } else if (depth > 0 && dice.oneIn(8)) {
                value = dice.oneIn(2)
                        ? scalar(visible, depth - 1, rest)
                        : new Term(test(visible, depth - 1, rest), Kind.BOOLEAN);
            } else if (dice.oneIn(8)) {
                value = new RandomWindow(dice, row)
                        .call(isTable(from) ? from.columns().get(0) : null);
            } else {
                value = row.any(dice.below(3));
            }
            columns.add(new Term("v" + names++, value.kind()));
            list.add(value.sql() + " AS " + columns.get(i).sql());
        }
        return new Relation(list + body, columns, rows);
    }

    private String hint(Relation from) {
        if (!dice.oneIn(5)) {
            return "";
        }
        String column = dice.pick(from.columns()).sql();
        String side = "(" + column.substring(0, column.indexOf('.')) + ")";
        return "/*+ "
                + (dice.oneIn(4)
                        ? dice.pick("COALESCE(1)", "REPARTITION(3)")
                        : dice.pick("BROADCAST", "SHUFFLE_HASH", "MERGE") + side)
                + " */ ";
    }

    /** Whether it is one table alone, whose first column is unique. */
    private static boolean isTable(Relation from) {
        return from.sql().matches("t\\d+ r\\d+");
    }

    private String where(Relation from, List<Term> outer, int depth, long budget) {
        StringJoiner conjuncts = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
        if (!outer.isEmpty()) {
            conjuncts.add(link(outer, from.columns()));
        }
        for (int i = dice.below(7) / 3; i > 0; i--) {
            RandomExpressions row = over(from.columns());
            conjuncts.add(
                    dice.oneIn(2)
                            ? row.condition(dice.below(3))
                            : "(" + row.condition(0) + " OR " + row.condition(1) + ")");
        }
        if (depth > 0 && dice.oneIn(3)) {
            List<Term> visible = dice.oneIn(3) ? LogicalPlan.concat(from.columns(), outer) : from.columns();
            String test = test(visible, depth - 1, budget);
            conjuncts.add(
                    switch (dice.below(8)) {
                        case 0, 1 -> "(" + test + " OR " + over(from.columns()).condition(0) + ")";
                        // Here an unknown test differs from a false one.
                        case 2 -> portable ? test : "(" + test + " IS NULL)";
                        default -> test;
                    });
        }
        return conjuncts.toString();
    }

    private String test(List<Term> outer, int depth, long budget) {
        List<Term> correlated = dice.oneIn(3) ? List.of() : outer;
        Term value = dice.pick(outer);
        String not = dice.pick("", "NOT ");
        return switch (dice.below(portable ? 3 : 4)) {
            case 3 -> {
                Term other = dice.pick(outer);
                yield "((" + Term.list(List.of(value, other)) + ") " + not + "IN ("
                        + query(depth, budget, correlated, List.of(value.kind(), other.kind()))
                                .sql() + "))";
            }
            case 0 ->
                "(" + not + "EXISTS ("
                        + query(depth, budget, correlated, List.of()).sql() + "))";
            case 1 ->
                "(" + value.sql() + " " + not + "IN ("
                        + query(depth, budget, correlated, List.of(value.kind()))
                                .sql() + "))";
            default -> {
                Term scalar = scalar(outer, depth, budget);
                yield "(" + over(outer).of(scalar.kind(), 0) + over(outer).comparison() + scalar.sql() + ")";
            }
        };
    }

    private Term scalar(List<Term> outer, int depth, long budget) {
        Relation from = from(depth, budget);
        boolean first = dice.oneIn(4);
        Term value = first ? over(from.columns()).any(1) : over(from.columns()).aggregate();
        String rest = where(from, dice.oneIn(3) ? List.of() : outer, depth, budget / from.rows())
                + (first ? " ORDER BY 1 NULLS LAST LIMIT 1" : "");
        return new Term("(SELECT " + value.sql() + " FROM " + from.sql() + rest + ")", value.kind());
    }

    private Relation from(int depth, long budget) {
        Relation left = source(depth, budget);
        for (int joins = dice.pick(List.of(0, 0, 0, 1, 1, 2, 3)); joins > 0; joins--) {
            if (depth > 0 && dice.oneIn(5)) {
                left = lateral(left, depth - 1, budget / left.rows());
                continue;
            }
            Term unique = left.columns().get(0);
            boolean byId = isTable(left) && dice.oneIn(3);
            Relation right = byId ? table(budget) : source(depth, budget / left.rows());
            String type = dice.pick("INNER", "INNER", "INNER", "LEFT", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI");
            String on = byId
                    ? unique.sql() + " * " + dice.pick("1", "1", "7") + " = "
                            + right.columns().get(0).sql()
                    : link(left.columns(), right.columns());
            List<Term> both = LogicalPlan.concat(left.columns(), right.columns());
            on += dice.oneIn(4) ? " AND " + over(both).condition(1) : "";
            if (!byId && depth > 0 && dice.oneIn(8)) {
                List<Term> side = dice.pick(List.of(left.columns(), right.columns()));
                on += dice.pick(" AND ", " OR ") + test(side, 0, budget / (left.rows() * right.rows()));
            }
            left = new Relation(
                    left.sql() + " " + type + " JOIN " + right.sql() + " ON " + on,
                    type.equals("SEMI") || type.equals("ANTI") ? left.columns() : both,
                    byId ? left.rows() + right.rows() : left.rows() * right.rows());
        }
        return !portable && dice.oneIn(5) ? generated(left) : left;
    }

    private Relation lateral(Relation left, int depth, long budget) {
        Relation query = query(depth, budget, left.columns(), List.of());
        String sql = query.sql() + (dice.oneIn(3) ? order(query) + limit() : "");
        Relation right = aliased(new Relation("(" + sql + ")", query.columns(), query.rows()));
        List<Term> both = LogicalPlan.concat(left.columns(), right.columns());
        String on = dice.oneIn(3) ? over(both).condition(0) : "true";
        return new Relation(
                left.sql() + dice.pick(" INNER", " LEFT") + " JOIN LATERAL " + right.sql() + " ON " + on,
                both,
                left.rows() * right.rows());
    }

    private Relation generated(Relation from) {
        RandomExpressions row = over(from.columns());
        Term value = row.any(1);
        String pair = value.sql() + ", " + row.of(value.kind(), 0);
        boolean numbers = dice.oneIn(2);
        String call = numbers
                ? "posexplode(" + row.of(Kind.ARRAY, 2) + ")"
                : dice.pick(
                        "posexplode(array(" + pair + "))",
                        "explode(map(1, " + value.sql() + "))",
                        "inline(array(struct(1, " + value.sql() + "), NULL))");
        String alias = "r" + names++;
        List<Term> added = List.of(
                new Term(alias + ".place", Kind.INTEGER),
                new Term(alias + ".item", numbers ? Kind.INTEGER : value.kind()));
        return new Relation(
                from.sql() + " LATERAL VIEW " + dice.pick("", "OUTER ") + call + " " + alias + " AS place, item",
                LogicalPlan.concat(from.columns(), added),
                from.rows() * 3);
    }

    /** A condition between two sides, which is mostly an equality. */
    private String link(List<Term> left, List<Term> right) {
        // Unrelated columns seldom hold the same values, but their remainders do.
        if (dice.oneIn(3)) {
            String remainder = " % " + dice.pick("2", "3", "7");
            return "(" + over(left).of(Kind.INTEGER, 0) + remainder + " = "
                    + over(right).of(Kind.INTEGER, 0) + remainder + ")";
        }
        Kind kind = dice.oneIn(2) ? Kind.INTEGER : dice.pick(right).kind();
        String operator = dice.oneIn(6) ? over(left).comparison() : dice.oneIn(6) ? " IS NOT DISTINCT FROM " : " = ";
        String link = "(" + over(left).of(kind, dice.below(4) / 3) + operator
                + over(right).of(kind, dice.below(4) / 3) + ")";
        return dice.oneIn(5) ? "(" + link + dice.pick(" AND ", " AND ", " OR ") + link(left, right) + ")" : link;
    }

    private Relation source(int depth, long budget) {
        if (!named.isEmpty() && named.get(0).rows() <= budget && dice.oneIn(2)) {
            return aliased(named.get(0));
        }
        if (depth <= 0 || dice.oneIn(2)) {
            return table(budget);
        }
        if (budget >= 1500 && dice.oneIn(8)) {
            return aliased(recursion());
        }
        Relation query = query(depth - 1, budget);
        String sql = query.sql() + (dice.oneIn(5) ? order(query) + limit() : "");
        return aliased(new Relation("(" + sql + ")", query.columns(), query.rows()));
    }

    /** Up to three steps, each of which joins at most four rows to every row. */
    private Relation recursion() {
        Relation start = table(12);
        Relation step = table(4);
        String name = "c" + names++;
        List<Term> columns = List.of(new Term("step", Kind.INTEGER), new Term("label", Kind.STRING));
        List<Term> both = LogicalPlan.concat(columns, step.columns());
        return new Relation(
                "(WITH RECURSIVE " + name + "(step, label) AS (SELECT 0, "
                        + over(start.columns()).of(Kind.STRING, 1) + " FROM " + start.sql()
                        + " UNION ALL SELECT step + 1, " + over(both).of(Kind.STRING, 2) + " FROM " + name
                        + dice.pick(" INNER", " LEFT") + " JOIN " + step.sql()
                        + " ON " + link(columns, step.columns()) + " WHERE step < 3) SELECT * FROM " + name + ")",
                columns,
                start.rows() * 85);
    }

    private Relation table(long budget) {
        List<RandomTable> fitting = tables.stream()
                .filter(each -> each.rows() <= Math.max(budget, 4))
                .toList();
        // The first is all but empty, and would leave too many queries without rows.
        RandomTable table = dice.pick(fitting.subList(dice.oneIn(5) ? 0 : 1, fitting.size()));
        List<Term> columns = table.columns().stream()
                .filter(column -> column.kind().portable || !portable)
                .toList();
        return aliased(new Relation(table.name(), columns, Math.max(1, table.rows())));
    }

    private Relation aliased(Relation relation) {
        String alias = "r" + names++;
        List<Term> columns = new ArrayList<>();
        for (Term column : relation.columns()) {
            columns.add(new Term(alias + "." + column.sql(), column.kind()));
        }
        return new Relation(relation.sql() + " " + alias, columns, relation.rows());
    }

    /** By all columns, so that ties are equal rows. */
    private String order(Relation query) {
        StringJoiner keys = new StringJoiner(", ", " ORDER BY ", "");
        for (int i = 1; i <= query.columns().size(); i++) {
            keys.add(i + dice.pick(" ASC", " DESC") + dice.pick(" NULLS FIRST", " NULLS LAST"));
        }
        return keys.toString();
    }

    private String limit() {
        return " LIMIT " + dice.pick("1", "3", "10", "100", "1500")
                + (dice.oneIn(4) ? " OFFSET " + dice.pick("1", "2", "2", "100001") : "");
    }

    private RandomExpressions over(List<Term> columns) {
        return new RandomExpressions(dice, portable, columns);
    }
}
