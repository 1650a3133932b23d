package dev.sinter;

import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The steps of a {@link Dataset} that change its columns, and so give a {@link DataFrame}. */
public abstract sealed class UntypedOperations<T> extends DatasetActions<T> permits TypedOperations {
    UntypedOperations(Session session, LogicalPlan analyzed, Lineage lineage, Encoder<T> encoder) {
        super(session, analyzed, lineage, encoder);
    }

    public DataFrame select(Column... columns) {
        return Joins.select(toDF(), List.of(columns));
    }

    public DataFrame select(String first, String... rest) {
        return select(named(first, rest));
    }

    /** Selects SQL expressions, each of which may have an alias. */
    public DataFrame selectExpr(String... expressions) {
        return select(Stream.of(expressions).map(Functions::expr).toArray(Column[]::new));
    }

    /** Gives every column a new name. */
    public DataFrame toDF(String... names) {
        if (names.length != plan.output().size()) {
            throw new SinterException("42802", "toDF got " + names.length + " names for the columns " + this);
        }
        List<Expression> items = new ArrayList<>();
        for (Attribute column : plan.output()) {
            items.add(new Alias(column, names[items.size()]));
        }
        return derive(new Select(items, plan));
    }

    /** Replaces the column of this name, or else adds one at the end. */
    public DataFrame withColumn(String name, Column value) {
        return withColumns(Map.of(name, value));
    }

    /** As {@link #withColumn} for several at once, in the order of the map. */
    public DataFrame withColumns(Map<String, Column> values) {
        return AddedColumns.to(toDF(), values);
    }

    /** Renames a column, if there is one of that name. */
    public DataFrame withColumnRenamed(String name, String newName) {
        return withColumnsRenamed(Map.of(name, newName));
    }

    /** Renames columns one after another, in the order of the map. */
    public DataFrame withColumnsRenamed(Map<String, String> newNames) {
        List<Expression> items = new ArrayList<>();
        for (Attribute column : plan.output()) {
            String name = column.name();
            for (Map.Entry<String, String> renaming : newNames.entrySet()) {
                name = name.equalsIgnoreCase(renaming.getKey()) ? renaming.getValue() : name;
            }
            items.add(name.equals(column.name()) ? column : new Alias(column, name));
        }
        return derive(new Select(items, plan));
    }

    /** Leaves out the columns with these names, if there are any. */
    public DataFrame drop(String... names) {
        return without(column -> Stream.of(names).anyMatch(column.name()::equalsIgnoreCase));
    }

    /** Leaves out columns, such as one side's key after a join. One that is not there is ignored. */
    public DataFrame drop(Column first, Column... rest) {
        Set<Attribute> dropped = new HashSet<>();
        for (Column column : LogicalPlan.concat(List.of(first), List.of(rest))) {
            if (column.operand() instanceof UnresolvedAttribute name
                    && name.parts().size() == 1) {
                plan.output().stream()
                        .filter(each -> each.name().equalsIgnoreCase(name.name()))
                        .forEach(dropped::add);
                continue;
            }
            try {
                dropped.addAll(select(column).plan.output());
            } catch (SinterException e) {
                if (!e.sqlState().equals("42703")) {
                    throw e;
                }
            }
        }
        return without(dropped::contains);
    }

    /** Pairs every row with every row of the other. */
    public DataFrame crossJoin(Dataset<?> right) {
        return join(right);
    }

    /** As {@link #crossJoin}; a filter after it becomes the condition. */
    public DataFrame join(Dataset<?> right) {
        return join(right, Functions.lit(true));
    }

    /** An inner join. */
    public DataFrame join(Dataset<?> right, Column condition) {
        return join(right, condition, "inner");
    }

    /** The type is inner, cross, left, right, full, semi or anti, or Spark's longer name, such as left_outer. */
    public DataFrame join(Dataset<?> right, Column condition, String type) {
        return Joins.on(toDF(), right.toDF(), condition, type);
    }

    /** An inner join on a column that both sides have, and that the result has once. */
    public DataFrame join(Dataset<?> right, String usingColumn) {
        return join(right, usingColumn, "inner");
    }

    public DataFrame join(Dataset<?> right, String usingColumn, String type) {
        return join(right, List.of(usingColumn), type);
    }

    public DataFrame join(Dataset<?> right, String[] usingColumns) {
        return join(right, usingColumns, "inner");
    }

    public DataFrame join(Dataset<?> right, String[] usingColumns, String type) {
        return join(right, List.of(usingColumns), type);
    }

    public DataFrame join(Dataset<?> right, List<String> usingColumns) {
        return join(right, usingColumns, "inner");
    }

    /** SQL's JOIN ... USING. */
    public DataFrame join(Dataset<?> right, List<String> usingColumns, String type) {
        return Joins.using(toDF(), right.toDF(), usingColumns, type);
    }

    public RelationalGroupedDataset groupBy(Column... keys) {
        return RelationalGroupedDataset.of(toDF(), RelationalGroupedDataset.Kind.PLAIN, keys);
    }

    public RelationalGroupedDataset groupBy(String first, String... rest) {
        return groupBy(named(first, rest));
    }

    /** Groups by all the keys, then by all but the last, and so on down to none. */
    public RelationalGroupedDataset rollup(Column... keys) {
        return RelationalGroupedDataset.of(toDF(), RelationalGroupedDataset.Kind.ROLLUP, keys);
    }

    public RelationalGroupedDataset rollup(String first, String... rest) {
        return rollup(named(first, rest));
    }

    /** Groups by every subset of the keys. */
    public RelationalGroupedDataset cube(Column... keys) {
        return RelationalGroupedDataset.of(toDF(), RelationalGroupedDataset.Kind.CUBE, keys);
    }

    public RelationalGroupedDataset cube(String first, String... rest) {
        return cube(named(first, rest));
    }

    /** Aggregates all rows as one group. */
    public DataFrame agg(Column first, Column... rest) {
        return groupBy().agg(first, rest);
    }

    public DataFrame agg(Map<String, String> functions) {
        return groupBy().agg(functions);
    }

    /** Makes a row of each of the values, with the ids, the value's name and the value, even if that is NULL. */
    public DataFrame unpivot(Column[] ids, Column[] values, String nameColumn, String valueColumn) {
        return Pivots.unpivot(toDF(), List.of(ids), List.of(values), nameColumn, valueColumn);
    }

    /** Unpivots every column that is not an id. */
    public DataFrame unpivot(Column[] ids, String nameColumn, String valueColumn) {
        Set<Attribute> kept = select(ids).plan.outputSet();
        Column[] values = plan.output().stream()
                .filter(column -> !kept.contains(column))
                .map(Column::of)
                .toArray(Column[]::new);
        return unpivot(ids, values, nameColumn, valueColumn);
    }

    public DataFrame melt(Column[] ids, Column[] values, String nameColumn, String valueColumn) {
        return unpivot(ids, values, nameColumn, valueColumn);
    }

    public DataFrame melt(Column[] ids, String nameColumn, String valueColumn) {
        return unpivot(ids, nameColumn, valueColumn);
    }

    /** The methods for missing values. */
    public DataFrameNaFunctions na() {
        return new DataFrameNaFunctions(toDF());
    }

    /** The methods for statistics. */
    public DataFrameStatFunctions stat() {
        return new DataFrameStatFunctions(toDF());
    }

    /** The count, mean, stddev, min and max, as text, of these columns or of all numeric and string ones. */
    public DataFrame describe(String... columns) {
        return Summary.of(columns.length == 0 ? toDF() : select(named(List.of(columns))), Summary.BASIC);
    }

    /** As {@link #describe} with the quartiles, or with these statistics, which may be percentages such as 90%. */
    public DataFrame summary(String... statistics) {
        return Summary.of(toDF(), statistics.length == 0 ? Summary.WITH_QUARTILES : List.of(statistics));
    }

    private DataFrame without(Predicate<Attribute> dropped) {
        List<Attribute> kept = new ArrayList<>(plan.output());
        kept.removeIf(dropped);
        return derive(new Select(kept, plan));
    }
}
