package dev.sinter;

import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.expression.Expression;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.types.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds the calls that {@link Functions} returns. An argument that is not a column is a value. */
final class Calls {
    private Calls() {}

    static Column call(String function, @Nullable Object... arguments) {
        return of(function, Arrays.asList(arguments));
    }

    static Column of(String function, List<?> arguments) {
        return Column.of(new UnresolvedFunction(function, JavaLiterals.all(arguments)));
    }

    static Column distinct(String function, List<?> arguments) {
        return Column.of(new UnresolvedFunction(function, JavaLiterals.all(arguments), true, null, false));
    }

    static Column ignoringNulls(String function, boolean ignoreNulls, @Nullable Object... arguments) {
        List<Expression> operands = JavaLiterals.all(Arrays.asList(arguments));
        return Column.of(new UnresolvedFunction(function, operands, false, null, ignoreNulls));
    }

    /** A call with the arguments in SQL's order, where the characters to trim come first. */
    static Column asInSql(String function, Column[] arguments) {
        String name = function.toLowerCase(Locale.ROOT);
        if (arguments.length == 2 && Set.of("trim", "ltrim", "rtrim").contains(name)) {
            return call(name, arguments[1], arguments[0]);
        }
        return name.equals("struct") || name.equals("arrays_zip")
                ? withFieldNames(name, arguments)
                : Column.of(new UnresolvedFunction(name, JavaLiterals.all(List.of(arguments))).byName());
    }

    /** A call of a function that names fields after its arguments. */
    static Column withFieldNames(String function, Column[] fields) {
        List<Expression> named = new ArrayList<>();
        for (Column field : fields) {
            named.add(field.item());
        }
        return Column.of(new UnresolvedFunction(function, named));
    }

    static String schemaText(DataType schema) {
        return schema.asNullable().ddl();
    }

    static Column withOptions(String function, Map<String, String> options, Object... arguments) {
        List<Object> all = new ArrayList<>(List.of(arguments));
        if (!options.isEmpty()) {
            all.add(options);
        }
        return of(function, all);
    }

    static List<Object> prepend(Object first, Object[] rest) {
        return LogicalPlan.concat(List.of(first), List.of(rest));
    }

    static Column[] named(String first, String[] rest) {
        Column[] columns = new Column[1 + rest.length];
        Arrays.setAll(columns, i -> Functions.col(i == 0 ? first : rest[i - 1]));
        return columns;
    }
}
