package dev.sinter;

import dev.sinter.analysis.unresolved.Select;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Or;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Drops, fills and replaces values. NULL and NaN both count as missing.
 *
 * <pre>{@code
 * orders.na().drop(new String[] {"city"}).na().fill(0);
 * }</pre>
 */
public final class DataFrameNaFunctions {
    private final DataFrame frame;

    DataFrameNaFunctions(DataFrame frame) {
        this.frame = frame;
    }

    /** Drops each row with a missing value. */
    public DataFrame drop() {
        return drop("any");
    }

    /** Drops each row in which {@code "any"} value is missing, or {@code "all"} are. */
    public DataFrame drop(String how) {
        return keep(least(how, all().size()), all());
    }

    public DataFrame drop(String[] columns) {
        return drop("any", columns);
    }

    public DataFrame drop(String how, String[] columns) {
        return drop(least(how, columns.length), columns);
    }

    /** Drops each row with fewer values than this. */
    public DataFrame drop(int leastPresent) {
        return keep(leastPresent, all());
    }

    public DataFrame drop(int leastPresent, String[] columns) {
        DataFrame chosen = frame.select(Dataset.named(List.of(columns)));
        List<Column> tests = new ArrayList<>();
        for (int i = 0; i < columns.length; i++) {
            tests.add(isPresent(
                    Functions.col(columns[i]), chosen.plan.output().get(i).type()));
        }
        return keepWhere(leastPresent, tests);
    }

    /** Fills the numeric columns. The value is cast to each one's type. */
    public DataFrame fill(long value) {
        return fillMatching(value, all());
    }

    public DataFrame fill(double value) {
        return fillMatching(value, all());
    }

    /** Fills the string columns. */
    public DataFrame fill(String value) {
        return fillMatching(value, all());
    }

    /** Fills the boolean columns. */
    public DataFrame fill(boolean value) {
        return fillMatching(value, all());
    }

    /** Fills those of the named columns that are numeric. */
    public DataFrame fill(long value, String[] columns) {
        return fillMatching(value, find(columns));
    }

    public DataFrame fill(double value, String[] columns) {
        return fillMatching(value, find(columns));
    }

    public DataFrame fill(String value, String[] columns) {
        return fillMatching(value, find(columns));
    }

    public DataFrame fill(boolean value, String[] columns) {
        return fillMatching(value, find(columns));
    }

    /** Fills each named column with its own value, cast to the column's type. */
    public DataFrame fill(Map<String, ?> values) {
        Map<Attribute, Column> changed = new HashMap<>();
        values.forEach((name, value) -> {
            for (Attribute column : find(name)) {
                changed.put(column, filled(column, value));
            }
        });
        return with(changed);
    }

    /** Replaces values in one column, or with {@code "*"} in all. */
    public <V> DataFrame replace(String column, Map<V, V> replacements) {
        return replace(new String[] {column}, replacements);
    }

    /** The keys are all numbers, strings or booleans, and columns of another kind stay as they are. */
    public <V> DataFrame replace(String[] columns, Map<V, V> replacements) {
        Map<Attribute, Column> changed = new HashMap<>();
        for (Attribute column : find(columns)) {
            Column old = Column.of(column);
            Column cases = null;
            for (Map.Entry<V, V> entry : replacements.entrySet()) {
                if (suits(entry.getKey(), column.type())) {
                    Column found = old.equalTo(entry.getKey());
                    Column value = Functions.lit(entry.getValue()).cast(column.type());
                    cases = cases == null ? Functions.when(found, value) : cases.when(found, value);
                }
            }
            if (cases != null) {
                changed.put(column, cases.otherwise(old));
            }
        }
        return with(changed);
    }

    private List<Attribute> all() {
        return frame.plan.output();
    }

    private List<Attribute> find(String... names) {
        List<Attribute> found = new ArrayList<>();
        for (String name : names) {
            List<Attribute> columns = frame.select(name).plan.output();
            if (!frame.plan.outputSet().containsAll(columns)) {
                throw new SinterException("0A000", "Filling or replacing the field " + name + " is not supported");
            }
            found.addAll(columns);
        }
        return found;
    }

    private static int least(String how, int columns) {
        return switch (how.toLowerCase(Locale.ROOT)) {
            case "any" -> columns;
            case "all" -> 1;
            default -> throw new SinterException("22023", "drop takes 'any' or 'all', not '" + how + "'");
        };
    }

    private DataFrame keep(int leastPresent, List<Attribute> columns) {
        List<Column> tests = new ArrayList<>();
        for (Attribute column : columns) {
            tests.add(isPresent(Column.of(column), column.type()));
        }
        return keepWhere(leastPresent, tests);
    }

    private DataFrame keepWhere(int leastPresent, List<Column> tests) {
        if (leastPresent <= 0 || leastPresent > tests.size()) {
            return frame.filter(Functions.lit(leastPresent <= 0));
        }
        List<Expression> operands = tests.stream().map(Column::operand).toList();
        if (tests.size() == 1) {
            return frame.filter(tests.get(0));
        } else if (leastPresent == tests.size() || leastPresent == 1) {
            return frame.filter(Column.of(leastPresent == 1 ? new Or(operands) : new And(operands)));
        }
        return frame.filter(countTrue(tests).geq(leastPresent));
    }

    /** Adds in halves, so that a wide table does not make a deep expression. */
    private static Column countTrue(List<Column> tests) {
        int half = tests.size() / 2;
        return half == 0
                ? tests.get(0).cast(AtomicType.INT)
                : countTrue(tests.subList(0, half)).plus(countTrue(tests.subList(half, tests.size())));
    }

    private static Column isPresent(Column value, DataType type) {
        return withoutNaN(value, type).isNotNull();
    }

    static Column withoutNaN(Column value, DataType type) {
        return type.isFloating() ? Functions.when(Functions.not(Functions.callFunction("isnan", value)), value) : value;
    }

    private DataFrame fillMatching(Object value, List<Attribute> columns) {
        Map<Attribute, Column> changed = new HashMap<>();
        for (Attribute column : columns) {
            if (suits(value, column.type())) {
                changed.put(column, filled(column, value));
            }
        }
        return with(changed);
    }

    private static Column filled(Attribute column, Object value) {
        return Functions.coalesce(
                withoutNaN(Column.of(column), column.type()),
                Functions.lit(value).cast(column.type()));
    }

    private static boolean suits(@Nullable Object value, DataType type) {
        if (value instanceof Number) {
            return type.isNumeric();
        } else if (value instanceof String) {
            return type == AtomicType.STRING;
        } else if (value instanceof Boolean) {
            return type == AtomicType.BOOLEAN;
        }
        throw new SinterException("22023", "Expected a number, a string or a boolean, not " + value);
    }

    private DataFrame with(Map<Attribute, Column> changed) {
        List<Expression> items = new ArrayList<>();
        for (Attribute column : all()) {
            Column value = changed.get(column);
            items.add(value == null ? column : value.as(column.name()).item());
        }
        return frame.derive(new Select(items, frame.plan));
    }
}
