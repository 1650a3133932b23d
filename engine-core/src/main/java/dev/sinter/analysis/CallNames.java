package dev.sinter.analysis;

import dev.sinter.analysis.unresolved.Star;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.coercion.Coercion;
import dev.sinter.expression.Expression;
import dev.sinter.expression.In;
import dev.sinter.expression.Literal;
import dev.sinter.expression.OrderingKey;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.TimeType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How Spark writes the calls of built-in functions in a column's name. */
final class CallNames {
    static final String VARIABLE = "namedlambdavariable()";
    private static final String SECONDS = "yyyy-MM-dd HH:mm:ss";

    /** The comparator that Spark gives {@code array_sort}. */
    private static final String ASCENDING = ("lambdafunction((IF(((# IS NULL) AND (# IS NULL)), 0, (IF((# IS NULL), 1,"
                    + " (IF((# IS NULL), -1, (IF((# < #), -1, (IF((# > #), 1, 0)))))))))), #, #)")
            .replace("#", VARIABLE);

    private CallNames() {}

    /**
     * @param call over arguments that are spelled already
     * @param first the type of the first argument, and {@code second} that of the second; void where it is not known
     */
    static Expression of(UnresolvedFunction call, DataType first, DataType second, Scope scope) {
        if (call.countsRows()) {
            return call;
        }
        List<Expression> given = call.arguments();
        List<Expression> keys = given.subList(OrderingKey.firstIn(given), given.size());
        List<Expression> arguments = expanded(given.subList(0, given.size() - keys.size()), scope);
        String name = shownName(call, first, !keys.isEmpty());
        if (name.equals("in") && !arguments.isEmpty()) {
            return new In(arguments.get(0), arguments.subList(1, arguments.size()));
        } else if (name.equals("mode")
                && (keys.size() == 1
                        || (arguments.size() == 2 && arguments.get(1).equals(Literal.TRUE)))) {
            // Spark shows the order that it keeps, which is the reverse.
            boolean descending =
                    keys.isEmpty() || ((OrderingKey) keys.get(0)).order().ascending();
            return ordered(
                    call,
                    List.of(),
                    keys.isEmpty() ? arguments.get(0) : keys.get(0).child(0),
                    descending);
        } else if (name.startsWith("percentile_") && keys.size() == 1) {
            return ordered(
                    call,
                    arguments,
                    keys.get(0).child(0),
                    !((OrderingKey) keys.get(0)).order().ascending());
        }
        arguments
                .subList(Math.min(arguments.size(), shownArguments(name)), arguments.size())
                .clear();
        List<String> defaults = defaults(name, first, second);
        while (arguments.size() < defaults.size()) {
            arguments.add(text(defaults.get(arguments.size())));
        }
        Expression operator = operator(name, arguments);
        if (operator != null) {
            return operator;
        }
        arguments.addAll(keys);
        Expression spelled = new UnresolvedFunction(name, arguments, call.distinct(), call.filter(), false)
                .spelled(spelling(name, arguments.size()));
        return call.ignoreNulls() && name.equals("nth_value") ? text(spelled.sql() + " ignore nulls") : spelled;
    }

    /** A node that prints as some text. */
    static Expression text(String text) {
        return new UnresolvedAttribute(List.of(text));
    }

    /** A list with each star replaced by the names of its columns. */
    static List<Expression> expanded(List<Expression> list, Scope scope) {
        List<Expression> all = new ArrayList<>();
        for (Expression each : list) {
            if (each instanceof Star star) {
                StarResolver.expand(star, scope).forEach(column -> all.add(text(column.name())));
            } else {
                all.add(each);
            }
        }
        return all;
    }

    private static String shownName(UnresolvedFunction call, DataType first, boolean ordered) {
        return switch (call.name()) {
            case "to_char", "to_varchar" ->
                Coercion.isDatetime(first) || first instanceof TimeType ? "date_format" : call.name();
            case "string_agg" -> ordered ? "listagg" : call.name();
            case "shiftleft" -> call.isSyntax() ? "<<" : call.name();
            case "shiftright" -> call.isSyntax() ? ">>" : call.name();
            case "shiftrightunsigned" -> call.isSyntax() ? ">>>" : call.name();
            default -> call.name();
        };
    }

    private static Expression ordered(
            UnresolvedFunction call, List<Expression> arguments, Expression key, boolean descending) {
        Expression filter = call.filter();
        return text(new UnresolvedFunction(call.name(), arguments).sql() + " WITHIN GROUP (ORDER BY " + key.sql()
                + (descending ? " DESC)" : ")") + (filter == null ? "" : " FILTER (WHERE " + filter.sql() + ")"));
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
            case "<</2", ">>/2", ">>>/2" -> "(%s " + name + " %s)";
            case "ilike/3" -> "ilike(%s, %s)";
            case "like/3" -> arguments.get(2).sql().equals("\\") ? "%s LIKE %s" : "%s LIKE %s ESCAPE '%s'";
            case "assert_true/1" -> "assert_true(%1$s, '%1$s' is not true!)";
            case "raise_error/1" -> "raise_error(USER_RAISED_EXCEPTION, map(errorMessage, %s))";
            case "convert_timezone/2" -> "convert_timezone(current_timezone(), %s, %s)";
            case "localtime/0" -> "current_time(6)";
            case "try_to_time/1" -> "try_to_time(to_time(%s))";
            case "try_to_time/2" -> "try_to_time(to_time(%s, %s))";
            case "try_make_timestamp_ntz/2" -> "try_make_timestamp_ntz(make_timestamp_ntz(%s, %s))";
            case "instr/3" -> "instr(%s, %s, %s, 1)";
            case "array_sort/1" -> "array_sort(%s, " + ASCENDING + ")";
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
                    "spark_partition_id",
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
            case "make_timestamp_ltz", "try_make_timestamp_ltz" -> arguments < 6 ? "make_timestamp" : name;
            default -> name;
        };
    }

    /** Spark leaves out the arguments that it takes as options. */
    private static int shownArguments(String name) {
        return switch (name) {
            case "rank", "dense_rank", "percent_rank", "uuid" -> 0;
            case "shuffle",
                    "from_json",
                    "from_xml",
                    "to_xml",
                    "schema_of_xml",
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
    private static List<String> defaults(String name, DataType first, DataType second) {
        return switch (name) {
            case "round", "bround", "make_ym_interval" -> List.of("0", "0");
            case "split" -> List.of("", "", "-1");
            case "substr", "substring" -> List.of("", "", "2147483647");
            case "lpad", "rpad" -> List.of("", "", first == AtomicType.BINARY ? "X'00'" : " ");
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
            case "aes_encrypt" -> List.of("", "", "GCM", "DEFAULT", "", "");
            case "aes_decrypt", "try_aes_decrypt" -> List.of("", "", "GCM", "DEFAULT", "");
            case "variant_strip_nulls" -> List.of("", "true");
            case "hmac" -> List.of("", "", "SHA-256");
            case "variant_set", "try_variant_set" -> List.of("", "", "", "true");
            case "aggregate", "reduce" -> List.of("", "", "", "lambdafunction(" + VARIABLE + ", " + VARIABLE + ")");
            case "time_bucket" ->
                List.of(
                        "",
                        "",
                        (second == AtomicType.TIMESTAMP_NTZ ? "TIMESTAMP_NTZ" : "TIMESTAMP")
                                + " '1970-01-01 00:00:00'");
            default -> List.of();
        };
    }
}
