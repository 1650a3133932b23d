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
        portable = !dice.oneIn(4);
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
        Relation first = select(depth, budget, List.of(), List.of());
        if (!dice.oneIn(6)) {
            return first;
        }
        Relation second = select(
                depth - 1,
                budget,
                List.of(),
                first.columns().stream().map(Term::kind).toList());
        String operator = dice.pick(" UNION ALL ", " UNION ALL ", " UNION ");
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
        StringJoiner list = new StringJoiner(", ", dice.oneIn(8) ? "SELECT DISTINCT " : "SELECT ", "");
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
            } else if (outer.isEmpty() && dice.oneIn(10)) {
                value = row.window();
            } else {
                value = row.any(dice.below(3));
            }
            columns.add(new Term("v" + names++, value.kind()));
            list.add(value.sql() + " AS " + columns.get(i).sql());
        }
        return new Relation(list + body, columns, rows);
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
                    dice.oneIn(4) ? "(" + test + " OR " + over(from.columns()).condition(0) + ")" : test);
        }
        return conjuncts.toString();
    }

    private String test(List<Term> outer, int depth, long budget) {
        List<Term> correlated = dice.oneIn(3) ? List.of() : outer;
        Term value = dice.pick(outer);
        String not = dice.pick("", "NOT ");
        return switch (dice.below(3)) {
            case 0 ->
                "(" + not + "EXISTS ("
                        + select(depth, budget, correlated, List.of()).sql() + "))";
            case 1 ->
                "(" + value.sql() + " " + not + "IN ("
                        + select(depth, budget, correlated, List.of(value.kind()))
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
            Term unique = left.columns().get(0);
            boolean byId = unique.sql().endsWith(".id") && !left.sql().contains(" JOIN ") && dice.oneIn(3);
            Relation right = byId ? table(budget) : source(depth, budget / left.rows());
            String type = dice.pick("INNER", "INNER", "INNER", "LEFT", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI");
            String on = byId
                    ? unique.sql() + " * " + dice.pick("1", "1", "7") + " = "
                            + right.columns().get(0).sql()
                    : link(left.columns(), right.columns());
            List<Term> both = LogicalPlan.concat(left.columns(), right.columns());
            on += dice.oneIn(4) ? " AND " + over(both).condition(1) : "";
            left = new Relation(
                    left.sql() + " " + type + " JOIN " + right.sql() + " ON " + on,
                    type.equals("SEMI") || type.equals("ANTI") ? left.columns() : both,
                    byId ? left.rows() + right.rows() : left.rows() * right.rows());
        }
        return left;
    }

    /** A condition between two sides, which is mostly an equality. */
    private String link(List<Term> left, List<Term> right) {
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
        Relation query = query(depth - 1, budget);
        String sql = query.sql() + (dice.oneIn(5) ? order(query) + limit() : "");
        return aliased(new Relation("(" + sql + ")", query.columns(), query.rows()));
    }

    private Relation table(long budget) {
        List<RandomTable> fitting = tables.stream()
                .filter(each -> each.rows() <= Math.max(budget, 4))
                .toList();
        // The first is all but empty, and would leave too many queries without rows.
        RandomTable table = dice.pick(fitting.subList(dice.oneIn(3) ? 0 : 1, fitting.size()));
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
