package dev.sinter.fuzz;

/** Random expressions that build arrays, maps and structs, take them apart, and run lambdas over them. */
final class RandomNested {
    private final Dice dice;
    private final RandomExpressions row;
    private final Term first;
    private final Term second;
    private final RandomExpressions body;

    RandomNested(Dice dice, RandomExpressions row) {
        this.dice = dice;
        this.row = row;
        first = new Term("x" + row.width(), Kind.INTEGER);
        second = new Term("y" + row.width(), Kind.INTEGER);
        body = row.with(first);
    }

    String of(Kind kind, int depth) {
        if (dice.oneIn(2)) {
            String special = switch (kind) {
                case ARRAY -> array(depth);
                case STRUCT ->
                    "named_struct('a', " + element(row, depth) + ", 'b', " + row.of(Kind.STRING, depth) + ")";
                case BOOLEAN ->
                    dice.pick("exists(", "forall(") + row.of(Kind.ARRAY, depth) + lambda() + body.condition(depth)
                            + ")";
                case INTEGER -> integer(depth);
                case STRING ->
                    dice.oneIn(2)
                            ? "(" + row.of(Kind.STRUCT, depth) + ").b"
                            : "array_join(transform(" + row.of(Kind.ARRAY, depth) + lambda() + body.of(kind, depth)
                                    + "), ',')";
                default -> "";
            };
            if (!special.isEmpty()) {
                return special;
            }
        }
        String pair = "array(" + row.of(kind, depth) + ", " + row.of(kind, 0) + ")";
        return switch (dice.below(7)) {
            case 0 -> "get(" + pair + ", " + element(row, 0) + ")";
            case 1 -> dice.pick("array_min(", "array_max(") + pair + ")";
            case 2 -> dice.pick("sort_array(", "array_distinct(", "reverse(") + pair + ")[0]";
            case 3 -> "named_struct('p', " + row.any(0).sql() + ", 'q', " + row.of(kind, depth) + ").q";
            case 4 -> "try_element_at(map_from_arrays(array(0, 1), " + pair + "), " + element(row, 0) + ")";
            case 5 -> {
                Term each = new Term(first.sql(), kind);
                yield "get(filter(" + pair + lambda() + row.with(each).condition(depth) + "), 0)";
            }
            default -> "get(transform(" + row.of(Kind.ARRAY, depth) + lambda() + body.of(kind, depth) + "), 0)";
        };
    }

    private String array(int depth) {
        String array = row.of(Kind.ARRAY, depth);
        return switch (dice.below(6)) {
            case 0 -> "array(" + element(row, depth) + ", 2)";
            case 1 -> "transform(" + array + lambda() + element(body, depth + 1) + ")";
            case 2 -> "filter(" + array + lambda() + body.condition(depth) + ")";
            case 3 -> "zip_with(" + array + ", " + row.of(Kind.ARRAY, 0) + binaryLambda(depth) + ")";
            case 4 ->
                dice.pick("concat(", "array_union(", "array_except(", "array_intersect(") + array + ", "
                        + row.of(Kind.ARRAY, depth) + ")";
            default -> dice.pick("array_sort(", "array_compact(", "array_distinct(") + array + ")";
        };
    }

    private String integer(int depth) {
        return switch (dice.below(3)) {
            case 0 -> "(" + row.of(Kind.STRUCT, depth) + ").a";
            case 1 -> "size(" + row.of(Kind.ARRAY, depth) + ")";
            default -> "aggregate(" + row.of(Kind.ARRAY, depth) + ", 0" + binaryLambda(depth) + ")";
        };
    }

    private String lambda() {
        return ", " + first.sql() + " -> ";
    }

    private String binaryLambda(int depth) {
        return ", (" + first.sql() + ", " + second.sql() + ") -> " + element(row.with(first, second), depth + 1);
    }

    private static String element(RandomExpressions scope, int depth) {
        return "CAST(" + scope.of(Kind.INTEGER, depth) + " % 3 AS INT)";
    }
}
