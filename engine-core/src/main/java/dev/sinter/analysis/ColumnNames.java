package dev.sinter.analysis;

import dev.sinter.analysis.unresolved.Star;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedCast;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.analysis.unresolved.UnresolvedLambda;
import dev.sinter.analysis.unresolved.UnresolvedWindow;
import dev.sinter.analysis.unresolved.WindowDefinition;
import dev.sinter.expression.And;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.Not;
import dev.sinter.expression.Or;
import dev.sinter.expression.OrderingKey;
import dev.sinter.expression.ScalarSubquery;
import dev.sinter.function.CustomFunction;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.rule.NodeKinds;
import dev.sinter.text.Names;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Layout;
import dev.sinter.types.ops.TypeOps;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Names a select item that has no alias, as Spark does. The name comes from the text, so a function's rewrite does not
 * show in it. Spark prints the expression that it built, and so shows default arguments and some names in capitals.
 */
final class ColumnNames {
    private static final String SECONDS = "yyyy-MM-dd HH:mm:ss";
    private static final String VARIABLE = "namedlambdavariable()";

    /** The functions whose default frame Spark writes with ROWS. */
    private static final Set<String> RANKING = Set.of("row_number", "RANK", "DENSE_RANK", "PERCENT_RANK", "ntile");

    private ColumnNames() {}

    static String of(Expression written, Scope scope, FunctionRegistry functions) {
        Expression uncast = written;
        while (uncast instanceof UnresolvedCast || isCastByName(uncast, functions)) {
            uncast = uncast.child(0);
        }
        if (uncast instanceof UnresolvedAttribute name && isBareCall(name, scope)) {
            return Names.key(name.name()) + "()";
        } else if (uncast instanceof UnresolvedAttribute || uncast instanceof NamedExpression) {
            return uncast instanceof NamedExpression named ? named.name() : uncast.sql();
        }
        return written.transformUp(node -> asSparkWritesIt(node, scope, functions))
                .sql();
    }

    /** Whether a name is that of a function which needs no parentheses, and of no column. */
    static boolean isBareCall(UnresolvedAttribute name, Scope scope) {
        return switch (Names.key(name.name())) {
            case "current_date", "current_timestamp", "current_user" ->
                name.parts().size() == 1 && scope.find(name.parts()) == null;
            default -> false;
        };
    }

    private static boolean isCastByName(Expression node, FunctionRegistry functions) {
        if (!(node instanceof UnresolvedFunction call) || call.children().size() != 1) {
            return false;
        }
        return switch (call.name()) {
            case "boolean",
                    "tinyint",
                    "smallint",
                    "int",
                    "bigint",
                    "float",
                    "double",
                    "decimal",
                    "string",
                    "binary",
                    "date",
                    "time",
                    "timestamp" -> call.lookUpIn(functions).custom(call.name()) == null;
            default -> false;
        };
    }

    private static Expression asSparkWritesIt(Expression node, Scope scope, FunctionRegistry functions) {
        if (node instanceof UnresolvedAttribute name) {
            // A table's name is left out, but not the way from a column to its field.
            List<String> parts = name.parts();
            if (isBareCall(name, scope)) {
                return text(Names.key(name.name()) + "()");
            }
            return parts.size() == 1
                    ? node
                    : text(String.join(".", parts.subList(scope.columnLength(parts) - 1, parts.size())));
        } else if (node instanceof Literal literal) {
            return literal.isNull() ? node : constant(literal, scope);
        } else if (node instanceof UnresolvedFunction call) {
            CustomFunction own = call.lookUpIn(functions).custom(call.name());
            if (own != null) {
                return call.boundTo(own);
            } else if (!functions.contains(call.name())) {
                return RoutineResolver.asNamed(call, scope.environment());
            }
            return isCastByName(call, functions) ? call.child(0) : function(call, scope);
        } else if (node instanceof UnresolvedCast cast) {
            return cast.target().layout() == Layout.NESTED ? cast.child(0) : node;
        } else if (node instanceof UnresolvedWindow window) {
            WindowDefinition spec = WindowResolver.definition(window.window(), scope.windows());
            return new UnresolvedWindow(
                    window.child(0), spec.frame() == null ? withDefaultFrame(spec, window.child(0)) : spec);
        } else if (node instanceof UnresolvedLambda lambda) {
            Expression body = lambda.child(0)
                    .transformUp(
                            part -> part instanceof UnresolvedAttribute name ? withoutVariables(name, lambda) : part);
            return text("lambdafunction(" + body.sql()
                    + (", " + VARIABLE).repeat(lambda.parameters().size()) + ")");
        } else if (node.has(NodeKinds.SUBQUERY) && node instanceof ScalarSubquery) {
            return text("scalarsubquery()");
        }
        return condition(node);
    }

    private static Expression condition(Expression node) {
        if (node instanceof Comparison comparison && comparison.operator() == Comparison.Operator.NOT_EQUAL) {
            return new Not(Comparison.equal(comparison.left(), comparison.right()));
        } else if (node instanceof Not && node.child(0) instanceof IsNull test) {
            return new IsNotNull(test.child(0));
        } else if (node instanceof Not
                && node.child(0) instanceof Not inner
                && inner.child(0) instanceof Comparison same
                && same.operator() == Comparison.Operator.NULL_SAFE_EQUAL) {
            return same;
        } else if ((node instanceof And || node instanceof Or)
                && node.children().size() > 2) {
            List<Expression> rest = node.children().subList(1, node.children().size());
            String word = node instanceof And ? " AND " : " OR ";
            return text("(".repeat(rest.size()) + node.child(0).sql() + word
                    + Expression.join(rest, ")" + word, Expression::sql) + ")");
        }
        return node;
    }

    private static Expression constant(Literal literal, Scope scope) {
        if (literal.type() == AtomicType.TIMESTAMP) {
            return text("TIMESTAMP '" + TypeOps.of(literal.type()).text(literal.value(), literal.type(), scope.zone())
                    + "'");
        } else if (literal.type() == AtomicType.BINARY) {
            Value bytes = literal.value();
            return text("X'"
                    + HexFormat.of().withUpperCase().formatHex(bytes.bytes, bytes.offset, bytes.offset + bytes.length)
                    + "'");
        }
        return literal;
    }

    private static Expression withoutVariables(UnresolvedAttribute name, UnresolvedLambda lambda) {
        for (String parameter : lambda.parameters()) {
            String written = name.name();
            if (written.equalsIgnoreCase(parameter) || written.startsWith(parameter + ".")) {
                return text(VARIABLE + written.substring(parameter.length()));
            }
        }
        return name;
    }

    private static Expression function(UnresolvedFunction call, Scope scope) {
        if (call.countsRows()) {
            return call;
        }
        List<Expression> given = call.arguments();
        List<Expression> keys = given.subList(OrderingKey.firstIn(given), given.size());
        List<Expression> arguments = new ArrayList<>();
        for (Expression argument : given.subList(0, given.size() - keys.size())) {
            if (argument instanceof Star star) {
                StarResolver.expand(star, scope).forEach(column -> arguments.add(text(column.name())));
            } else {
                arguments.add(argument);
            }
        }
        String name = call.name();
        arguments
                .subList(Math.min(arguments.size(), shownArguments(name)), arguments.size())
                .clear();
        List<String> defaults = defaults(name);
        while (arguments.size() < defaults.size()) {
            arguments.add(text(defaults.get(arguments.size())));
        }
        Expression operator = operator(name, arguments);
        if (operator != null) {
            return operator;
        }
        if (name.startsWith("percentile_") && keys.size() == 1 && call.filter() == null) {
            String direction = ((OrderingKey) keys.get(0)).order().ascending() ? "" : " DESC";
            return text(new UnresolvedFunction(name, arguments).sql() + " WITHIN GROUP (ORDER BY "
                    + keys.get(0).child(0).sql() + direction + ")");
        }
        arguments.addAll(keys);
        return new UnresolvedFunction(name, arguments, call.distinct(), call.filter(), false)
                .spelled(spelling(name, arguments.size()));
    }

    /** The calls that Spark writes as syntax. */
    private static @Nullable Expression operator(String name, List<Expression> arguments) {
        String form = switch (name + "/" + arguments.size()) {
            case "isnull/1" -> "(%s IS NULL)";
            case "isnotnull/1" -> "(%s IS NOT NULL)";
            case "positive/1" -> "(+ %s)";
            case "log/1" -> "LOG(E(), %s)";
            case "div/2" -> "(%s div %s)";
            case "datepart/2" -> "datepart(%s FROM %s)";
            case "if/3" -> "(IF(%s, %s, %s))";
            case "trim/2" -> "TRIM(BOTH %2$s FROM %1$s)";
            case "ltrim/2" -> "TRIM(LEADING %2$s FROM %1$s)";
            case "rtrim/2" -> "TRIM(TRAILING %2$s FROM %1$s)";
            default -> null;
        };
        return form == null
                ? null
                : text(String.format(
                        Locale.ROOT,
                        form,
                        arguments.stream().map(Expression::sql).toArray()));
    }

    private static String spelling(String name, int arguments) {
        return switch (name) {
            case "e",
                    "pi",
                    "exp",
                    "expm1",
                    "sqrt",
                    "cbrt",
                    "log",
                    "log2",
                    "log10",
                    "log1p",
                    "power",
                    "signum",
                    "hypot",
                    "degrees",
                    "radians",
                    "sin",
                    "cos",
                    "tan",
                    "cot",
                    "sec",
                    "csc",
                    "asin",
                    "acos",
                    "atan",
                    "atan2",
                    "sinh",
                    "cosh",
                    "tanh",
                    "asinh",
                    "acosh",
                    "atanh",
                    "rlike",
                    "regexp",
                    "regexp_like",
                    "rank",
                    "dense_rank",
                    "percent_rank" -> name.toUpperCase(Locale.ROOT);
            case "ceil", "floor" -> arguments == 1 ? name.toUpperCase(Locale.ROOT) : name;
            case "array_agg" -> "collect_list";
            case "current_database" -> "current_schema";
            case "curdate" -> "current_date";
            case "dateadd" -> "date_add";
            case "random" -> "rand";
            case "to_varchar" -> "to_char";
            default -> name;
        };
    }

    /** Spark leaves out the arguments that it takes as options. */
    private static int shownArguments(String name) {
        return switch (name) {
            case "from_json",
                    "to_json",
                    "schema_of_json",
                    "from_csv",
                    "to_csv",
                    "schema_of_csv",
                    "first",
                    "first_value",
                    "last",
                    "last_value",
                    "any_value",
                    "mode",
                    "approx_count_distinct" -> 1;
            case "variant_get", "try_variant_get" -> 2;
            default -> Integer.MAX_VALUE;
        };
    }

    /** What stands for each argument that is left out. Those that cannot be are empty. */
    private static List<String> defaults(String name) {
        return switch (name) {
            case "round", "bround", "make_ym_interval" -> List.of("0", "0");
            case "split" -> List.of("", "", "-1");
            case "substr", "substring" -> List.of("", "", "2147483647");
            case "lpad", "rpad" -> List.of("", "", " ");
            case "locate", "position", "percentile", "regexp_extract", "regexp_extract_all" -> List.of("", "", "1");
            case "regexp_instr" -> List.of("", "", "0");
            case "regexp_replace" -> List.of("", "", "", "1");
            case "replace", "sentences" -> List.of("", "", "");
            case "overlay" -> List.of("", "", "", "-1");
            case "mask" -> List.of("", "X", "x", "n", "NULL");
            case "str_to_map" -> List.of("", ",", ":");
            case "sort_array" -> List.of("", "true");
            case "listagg", "string_agg" -> List.of("", "NULL");
            case "percentile_approx", "approx_percentile" -> List.of("", "", "10000");
            case "lag", "lead" -> List.of("", "1", "NULL");
            case "months_between" -> List.of("", "", "true");
            case "from_unixtime", "unix_timestamp", "to_unix_timestamp" -> List.of("current_timestamp()", SECONDS);
            case "make_interval", "try_make_interval" -> List.of("0", "0", "0", "0", "0", "0", "0.000000");
            case "make_dt_interval" -> List.of("0", "0", "0", "0.000000");
            default -> List.of();
        };
    }

    /** A node that prints as some text. */
    private static Expression text(String text) {
        return new UnresolvedAttribute(List.of(text));
    }

    private static WindowDefinition withDefaultFrame(WindowDefinition spec, Expression function) {
        if (function instanceof UnresolvedFunction call
                && (call.name().equals("lag") || call.name().equals("lead"))) {
            Expression offset =
                    text((call.name().equals("lag") ? "-" : "") + call.child(1).sql());
            WindowDefinition.Bound row = new WindowDefinition.Bound(WindowDefinition.Direction.FOLLOWING, offset);
            return WindowDefinition.of(
                    spec.partitionKeys(), spec.order(), new WindowDefinition.FrameSpec(false, row, row));
        }
        boolean ordered = !spec.order().isEmpty();
        boolean ranks = function instanceof UnresolvedFunction call && RANKING.contains(call.name());
        WindowDefinition.Bound start = new WindowDefinition.Bound(WindowDefinition.Direction.PRECEDING, null);
        WindowDefinition.Bound end = new WindowDefinition.Bound(
                ordered ? WindowDefinition.Direction.CURRENT_ROW : WindowDefinition.Direction.FOLLOWING, null);
        return WindowDefinition.of(
                spec.partitionKeys(), spec.order(), new WindowDefinition.FrameSpec(ordered && !ranks, start, end));
    }
}
