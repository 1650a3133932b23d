package dev.sinter.catalog;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How a table's rows were declared to be grouped. Only partition columns have an effect; the rest is kept to be shown.
 *
 * @param clustering the columns of CLUSTER BY
 * @param skew the text of SKEWED BY
 */
public record TableLayout(
        List<PartitionField> partitioning,
        @Nullable Buckets buckets,
        List<String> clustering,
        @Nullable String skew) {
    public static final TableLayout NONE = new TableLayout(List.of(), null, List.of(), null);

    /**
     * A column, or a transform of one such as {@code days(ts)} or {@code bucket(16, id)}.
     *
     * @param constants the transform's other arguments, as SQL
     */
    public record PartitionField(@Nullable String transform, List<String> constants, List<String> columns) {
        public static PartitionField of(String column) {
            return new PartitionField(null, List.of(), List.of(column));
        }
    }

    /** CLUSTERED BY ... SORTED BY ... INTO ... BUCKETS. */
    public record Buckets(int count, List<String> columns, List<String> sortColumns) {}

    public static TableLayout partitionedBy(List<String> columns) {
        List<PartitionField> fields = new ArrayList<>();
        for (String column : columns) {
            fields.add(PartitionField.of(column));
        }
        return new TableLayout(List.copyOf(fields), null, List.of(), null);
    }

    /** The columns whose own values partition the rows, outermost first. */
    public List<String> partitionColumns() {
        List<String> columns = new ArrayList<>();
        for (PartitionField field : partitioning) {
            if (field.transform() == null) {
                columns.addAll(field.columns());
            }
        }
        return columns;
    }

    public boolean hasTransforms() {
        return partitionColumns().size() < partitioning.size();
    }

    public TableLayout clusteredBy(List<String> columns) {
        return new TableLayout(partitioning, buckets, List.copyOf(columns), skew);
    }

    /** This layout with each name of a column replaced. */
    public TableLayout mapColumns(UnaryOperator<String> rename) {
        List<PartitionField> fields = new ArrayList<>();
        for (PartitionField field : partitioning) {
            fields.add(new PartitionField(field.transform(), field.constants(), map(field.columns(), rename)));
        }
        Buckets renamed = buckets == null
                ? null
                : new Buckets(buckets.count(), map(buckets.columns(), rename), map(buckets.sortColumns(), rename));
        return new TableLayout(List.copyOf(fields), renamed, map(clustering, rename), skew);
    }

    private static List<String> map(List<String> names, UnaryOperator<String> rename) {
        return names.stream().map(rename).toList();
    }
}
