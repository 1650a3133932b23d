package dev.sinter;

import dev.sinter.analysis.unresolved.GroupBy;
import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.UnresolvedCast;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A Dataset's rows in groups, waiting for their aggregates. The result has the keys, then the aggregates.
 *
 * <pre>{@code
 * orders.groupBy("city").agg(sum("amount").as("total"), count("*"));
 * orders.groupBy("city").pivot("year").sum("amount");
 * }</pre>
 */
public final class RelationalGroupedDataset {
    /** The sets of keys that rows are grouped by. */
    enum Kind {
        PLAIN,
        ROLLUP,
        CUBE,
        LISTED
    }

    private record Pivoting(Column key, List<Column> values) {}

    private final DataFrame input;
    private final List<Column> keys;
    private final Kind kind;
    private final List<List<Column>> sets;
    private final @Nullable Pivoting pivoting;

    private RelationalGroupedDataset(
            DataFrame input, List<Column> keys, Kind kind, List<List<Column>> sets, @Nullable Pivoting pivoting) {
        this.sets = sets;
        this.input = input;
        this.keys = keys;
        this.kind = kind;
        this.pivoting = pivoting;
    }

    static RelationalGroupedDataset of(DataFrame input, Kind kind, Column... keys) {
        return new RelationalGroupedDataset(input, List.of(keys), kind, List.of(), null).checked();
    }

    static RelationalGroupedDataset of(DataFrame input, List<List<Column>> sets, Column... keys) {
        return new RelationalGroupedDataset(
                        input,
                        List.of(keys),
                        Kind.LISTED,
                        sets.stream().map(List::copyOf).toList(),
                        null)
                .checked();
    }

    /** Computes expressions over aggregates and keys for each group. */
    public DataFrame agg(Column first, Column... rest) {
        return aggregate(LogicalPlan.concat(List.of(first), List.of(rest)));
    }

    /** Applies an aggregate function to each column, both by name, as in {@code Map.of("amount", "max")}. */
    public DataFrame agg(Map<String, String> functions) {
        List<Column> aggregates = new ArrayList<>();
        functions.forEach((column, function) -> {
            String name = switch (function.toLowerCase(Locale.ROOT)) {
                case "average", "mean" -> "avg";
                case "std" -> "stddev";
                case "size" -> "count";
                default -> function.toLowerCase(Locale.ROOT);
            };
            boolean countsRows = name.equals("count") && column.equals("*");
            aggregates.add(Functions.callFunction(name, countsRows ? Functions.lit(1) : Functions.col(column)));
        });
        return aggregate(aggregates);
    }

    /** The number of rows in each group, in a column named {@code count}. */
    public DataFrame count() {
        return agg(Functions.count(Functions.lit(1)).as("count"));
    }

    /** The sum of each named column, or with no names of each numeric one. */
    public DataFrame sum(String... columns) {
        return ofNumbers("sum", columns);
    }

    public DataFrame avg(String... columns) {
        return ofNumbers("avg", columns);
    }

    public DataFrame mean(String... columns) {
        return avg(columns);
    }

    public DataFrame min(String... columns) {
        return ofNumbers("min", columns);
    }

    public DataFrame max(String... columns) {
        return ofNumbers("max", columns);
    }

    public RelationalGroupedDataset pivot(String column) {
        return pivot(Functions.col(column));
    }

    /** Makes a column of each value of the key. It runs a query to find them, of which there may be 10,000. */
    public RelationalGroupedDataset pivot(Column key) {
        checkCanPivot();
        return pivot(key, Pivots.valuesOf(input, key));
    }

    public RelationalGroupedDataset pivot(String column, List<?> values) {
        return pivot(Functions.col(column), values);
    }

    /** Makes a column of each of these values of the key. A value may be a constant {@link Column} with an alias. */
    public RelationalGroupedDataset pivot(Column key, List<?> values) {
        checkCanPivot();
        List<Column> constants = new ArrayList<>();
        for (Object value : values) {
            constants.add(value instanceof Column column ? column : Functions.lit(value));
        }
        return new RelationalGroupedDataset(input, keys, kind, sets, new Pivoting(key, constants)).checked();
    }

    /** Reports a wrong key at the call that gave it rather than at {@code agg}. */
    private RelationalGroupedDataset checked() {
        if (pivoting != null || !keys.isEmpty()) {
            count();
        }
        return this;
    }

    private void checkCanPivot() {
        if (pivoting != null || kind != Kind.PLAIN) {
            throw new SinterException("0A000", "pivot is supported only once, and only after groupBy");
        }
    }

    private DataFrame ofNumbers(String function, String[] names) {
        DataFrame chosen = names.length == 0 ? input : input.select(Dataset.named(List.of(names)));
        List<Column> aggregates = new ArrayList<>();
        for (int i = 0; i < chosen.plan.output().size(); i++) {
            Attribute column = chosen.plan.output().get(i);
            if (column.type().isNumeric()) {
                boolean own = input.plan.outputSet().contains(column);
                aggregates.add(Functions.callFunction(function, own ? Column.of(column) : Functions.col(names[i])));
            } else if (names.length > 0) {
                throw new SinterException(
                        "42K09",
                        Names.quote(column.name()) + " is not a numeric column: use agg(" + function + "(...))");
            }
        }
        return aggregate(aggregates);
    }

    DataFrame aggregate(List<Column> aggregates) {
        if (pivoting != null) {
            return Pivots.pivot(input, keys, pivoting.key(), pivoting.values(), aggregates);
        }
        List<Expression> keyItems = input.items(keys);
        List<Expression> grouping = new ArrayList<>();
        for (Expression item : keyItems) {
            Expression key = item instanceof Alias alias ? alias.unaliased() : item;
            // SQL would read a bare integer as a position in the select list.
            grouping.add(key instanceof Literal literal ? new UnresolvedCast(key, literal.type()) : key);
        }
        List<List<Expression>> elements = grouping.stream().map(List::of).toList();
        GroupBy groupBy = switch (kind) {
            case PLAIN -> GroupBy.of(grouping);
            case ROLLUP -> GroupBy.rollup(elements);
            case CUBE -> GroupBy.cube(elements);
            case LISTED ->
                new GroupBy(
                        grouping,
                        sets.stream()
                                .map(set -> set.stream()
                                        .map(key -> input.bind(key.operand()))
                                        .toList())
                                .toList());
        };
        List<Expression> items = LogicalPlan.concat(keyItems, input.items(aggregates));
        LogicalPlan analyzed = input.analyze(new Select(items, input.plan).groupBy(groupBy));
        if (!analyzed.resolved()) {
            return new DataFrame(input.session, analyzed, input.lineage.derived());
        }
        // A key may get a new id, and is still the input's column.
        List<Attribute> before = input.analyze(new Select(keyItems, input.plan)).output();
        return new DataFrame(input.session, analyzed, input.lineage.derived(before, analyzed.output()));
    }
}
