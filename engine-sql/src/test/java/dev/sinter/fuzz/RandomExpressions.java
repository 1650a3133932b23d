package dev.sinter.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Random expressions over some columns. Each division is guarded, and few of them can overflow. */
final class RandomExpressions {
    final boolean portable;
    private final Dice dice;
    private final List<Term> columns;

    RandomExpressions(Dice dice, boolean portable, List<Term> columns) {
        this.dice = dice;
        this.portable = portable;
        this.columns = columns;
    }

    /** The same with more in scope, as in the body of a lambda. */
    RandomExpressions with(Term... parameters) {
        List<Term> visible = new ArrayList<>(columns);
        for (int i = 0; i < 4; i++) {
            visible.addAll(List.of(parameters));
        }
        return new RandomExpressions(dice, portable, visible);
    }

    int width() {
        return columns.size();
    }

    Term any(int depth) {
        Kind kind = dice.pick(columns).kind();
        return new Term(of(kind, depth), kind);
    }

    String of(Kind kind, int depth) {
        if (depth <= 0 || dice.oneIn(3)) {
            return column(kind);
        }
        int next = depth - 1;
        return switch (dice.below(10)) {
            case 0 ->
                "CASE WHEN " + condition(next) + " THEN " + operand(kind, next)
                        + (dice.oneIn(3) ? " WHEN " + condition(next) + " THEN " + operand(kind, next) : "")
                        + (dice.oneIn(3) ? "" : " ELSE " + operand(kind, next)) + " END";
            case 1 -> "coalesce(" + of(kind, next) + ", " + operand(kind, next) + ")";
            case 2 -> "nullif(" + of(kind, next) + ", " + operand(kind, next) + ")";
            case 3 -> dice.pick("least(", "greatest(") + of(kind, next) + ", " + operand(kind, next) + ")";
            default -> computed(kind, next);
        };
    }

    String condition(int depth) {
        Term left = any(depth);
        Kind kind = left.kind();
        String not = dice.pick("", " NOT");
        String text = switch (dice.below(depth > 0 ? 13 : 9)) {
            case 0 -> left.sql() + " IS" + not + " NULL";
            case 1 -> left.sql() + not + " IN (" + candidates(kind) + ")";
            case 2 -> left.sql() + not + " BETWEEN " + literal(kind) + " AND " + operand(kind, 0);
            case 3 -> of(Kind.STRING, depth) + not + " LIKE " + dice.pick("'a%'", "'%b%'", "'k_'", "'%1'", "'k%2%'");
            case 4 -> left.sql() + " IS" + not + " DISTINCT FROM " + operand(kind, depth);
            case 5 -> {
                String divisor = column(Kind.INTEGER);
                yield divisor + dice.pick(" <> 0 AND 60 % ", " = 0 OR 60 % ") + divisor + " = 0";
            }
            case 9, 10 -> condition(depth - 1) + " OR " + condition(depth - 1);
            case 11 -> condition(depth - 1) + " AND " + condition(depth - 1);
            case 12 -> "NOT " + condition(depth - 1);
            default -> left.sql() + comparison() + operand(kind, depth);
        };
        return "(" + text + ")";
    }

    String comparison() {
        return dice.pick(" = ", " <> ", " < ", " <= ", " > ", " >= ");
    }

    Term aggregate() {
        if (!portable && dice.oneIn(10)) {
            String element = "CAST(" + of(Kind.INTEGER, 1) + " % 9 AS INT)";
            return new Term(
                    "sort_array(" + dice.pick("collect_set(", "collect_list(DISTINCT ") + element + "))", Kind.ARRAY);
        }
        Term call = call(dice.oneIn(4) ? "DISTINCT " : "");
        return dice.oneIn(5) ? new Term(call.sql() + " FILTER (WHERE " + condition(0) + ")", call.kind()) : call;
    }

    Term call(String distinct) {
        Term argument = any(1);
        return switch (dice.below(portable ? 8 : 10)) {
            case 0 -> new Term("count(*)", Kind.INTEGER);
            case 1, 2 -> new Term("count(" + distinct + argument.sql() + ")", Kind.INTEGER);
            case 3, 4 -> new Term(dice.pick("min(", "max(") + argument.sql() + ")", argument.kind());
            case 5 -> new Term("sum(" + distinct + of(Kind.INTEGER, 1) + " % 100000)", Kind.INTEGER);
            case 6 -> new Term("sum(" + distinct + of(Kind.DECIMAL, 1) + ")", Kind.DECIMAL);
            case 7 -> new Term(dice.pick("bool_and(", "bool_or(") + condition(0) + ")", Kind.BOOLEAN);
            case 8 -> new Term("avg(" + distinct + of(Kind.DECIMAL, 1) + ")", Kind.DECIMAL);
            default -> new Term("sum(CAST(" + of(Kind.INTEGER, 1) + " % 16 AS DOUBLE))", Kind.REAL);
        };
    }

    private String computed(Kind kind, int depth) {
        if (!portable && (kind == Kind.ARRAY || kind == Kind.STRUCT || dice.oneIn(3))) {
            return new RandomNested(dice, this).of(kind, depth);
        }
        return switch (kind) {
            case BOOLEAN -> condition(depth);
            case INTEGER -> integer(depth);
            case DECIMAL -> decimal(depth);
            case REAL -> "(" + of(kind, depth) + dice.pick(" + ", " - ", " * ") + operand(kind, 0) + ")";
            case STRING ->
                switch (dice.below(4)) {
                    case 0 -> "(" + of(kind, depth) + " || " + operand(kind, depth) + ")";
                    case 1 -> "substring(" + of(kind, depth) + ", " + (1 + dice.below(2)) + ", " + dice.below(3) + ")";
                    case 2 -> "concat_ws('-', " + of(kind, depth) + ", " + of(kind, 0) + ")";
                    default -> "CAST(" + of(Kind.INTEGER, depth) + " AS STRING)";
                };
            case DATE -> "(" + of(kind, depth) + " + " + dice.below(4) + ")";
            default -> column(kind);
        };
    }

    private String integer(int depth) {
        String left = of(Kind.INTEGER, depth);
        return switch (dice.below(portable ? 7 : 9)) {
            case 0, 1 -> "(" + left + " % " + dice.pick("2", "3", "10", "1000") + ")";
            case 2, 3 ->
                "(CAST(" + left + " AS BIGINT)" + dice.pick(" + ", " - ", " * ") + operand(Kind.INTEGER, depth) + ")";
            case 4 -> "length(" + of(Kind.STRING, depth) + ")";
            case 5 -> "year(" + of(Kind.DATE, depth) + ")";
            case 6 -> {
                String divisor = column(Kind.INTEGER);
                yield dice.oneIn(2)
                        ? "(" + left + " % nullif(" + divisor + ", 0))"
                        : "CASE WHEN " + divisor + " <> 0 THEN " + left + " % " + divisor + " END";
            }
            case 7 -> "get(" + of(Kind.ARRAY, depth) + ", 0)";
            default -> "(" + left + " DIV 3)";
        };
    }

    private String decimal(int depth) {
        String left = of(Kind.DECIMAL, depth);
        String right = operand(Kind.DECIMAL, depth);
        return switch (dice.below(portable ? 4 : 6)) {
            case 0, 1 -> "(" + left + dice.pick(" + ", " - ") + right + ")";
            case 2 -> "CAST(" + left + " * " + right + " AS DECIMAL(34,2))";
            case 3 -> "CAST(" + of(Kind.INTEGER, depth) + " AS DECIMAL(24,2))";
            case 4 -> "(" + left + " * " + right + ")";
            default -> "(" + left + " / nullif(" + right + ", 0))";
        };
    }

    private String candidates(Kind kind) {
        StringJoiner list = new StringJoiner(", ");
        for (int i = dice.below(7); i >= 0; i--) {
            // DuckDB lets some rows pass x NOT IN (0.00, x).
            list.add(!portable && dice.oneIn(6) ? column(kind) : literal(kind));
        }
        return list.toString();
    }

    private String operand(Kind kind, int depth) {
        return dice.oneIn(2) ? literal(kind) : of(kind, depth);
    }

    private String literal(Kind kind) {
        return dice.oneIn(25) ? "CAST(NULL AS " + kind.types.get(0) + ")" : dice.pick(kind.literals);
    }

    private String column(Kind kind) {
        List<Term> fitting =
                columns.stream().filter(column -> column.kind() == kind).toList();
        return fitting.isEmpty()
                ? "CAST(" + literal(kind) + " AS " + kind.types.get(0) + ")"
                : dice.pick(fitting).sql();
    }
}
