package dev.sinter.connect.translate;

import dev.sinter.Column;
import dev.sinter.DataFrame;
import dev.sinter.Functions;
import dev.sinter.Internals;
import dev.sinter.SinterException;
import dev.sinter.connect.client.AskedPartitioning;
import dev.sinter.connect.client.AskedPartitioning.Keys;
import dev.sinter.connect.proto.Expression;
import dev.sinter.connect.proto.Range;
import dev.sinter.connect.proto.Relation;
import dev.sinter.connect.proto.Repartition;
import dev.sinter.connect.proto.RepartitionByExpression;
import dev.sinter.types.AtomicType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The relations that divide rows into a number of partitions, and the function that tells a row's. */
final class PartitionRelations {
    private final Translation translation;

    PartitionRelations(Translation translation) {
        this.translation = translation;
    }

    /** Whether each row stays in the partition that it had in the relation's input. */
    static boolean areKeptBy(Relation relation) {
        return switch (relation.getRelTypeCase()) {
            case PROJECT,
                    FILTER,
                    WITH_COLUMNS,
                    WITH_COLUMNS_RENAMED,
                    TO_DF,
                    DROP,
                    SUBQUERY_ALIAS,
                    FILL_NA,
                    DROP_NA,
                    REPLACE -> true;
            case SORT -> !relation.getSort().getIsGlobal();
            default -> false;
        };
    }

    /** Each partition is a run of the values, as in Spark. */
    DataFrame range(Range range) {
        DataFrame rows = translation.client().session().range(range.getStart(), range.getEnd(), range.getStep());
        if (!range.hasNumPartitions()) {
            return rows;
        }
        int count = range.getNumPartitions();
        double size = Math.ceil(((double) range.getEnd() - (double) range.getStart()) / (double) range.getStep());
        Column place = rows.col("id").minus((double) range.getStart()).divide(range.getStep());
        Column number = Functions.floor(place.plus(1).multiply(count).minus(1).divide(Math.max(size, 1)));
        translation.partitionedBy(
                new AskedPartitioning(count, Functions.least(number, Functions.lit(count - 1)), null));
        return rows.coalesce(count);
    }

    DataFrame repartition(Repartition step) {
        DataFrame input = translation.relation(step.getInput());
        int count = step.getNumPartitions();
        if (step.getShuffle()) {
            translation.partitionedBy(new AskedPartitioning(count, null, null));
            return input.repartition(count);
        }
        AskedPartitioning before = translation.relationOf(input).partitioning();
        if (before != null && count > 0) {
            translation.partitionedBy(new AskedPartitioning(
                    Math.min(count, before.count()),
                    before.number() == null ? null : Functions.pmod(before.number(), Functions.lit(before.count())),
                    before.keys()));
        }
        return input.coalesce(count);
    }

    DataFrame repartition(RepartitionByExpression step) {
        DataFrame input = translation.relation(step.getInput());
        List<Expression> written = step.getPartitionExprsList();
        Column[] keys = translation.columns(
                written.stream()
                        .map(key -> key.hasSortOrder() ? key : valueOf(key))
                        .toList(),
                input);
        int count = step.getNumPartitions();
        boolean byRange = written.stream().anyMatch(Expression::hasSortOrder);
        Keys kept = null;
        if (keys.length > 0) {
            Column[] values = translation.columns(
                    written.stream().map(PartitionRelations::valueOf).toList(), input);
            kept = new Keys(
                    List.of(values),
                    Internals.plan(input.select(values)).references(),
                    byRange ? List.of(keys) : List.of(),
                    false);
        }
        if (byRange) {
            translation.partitionedBy(new AskedPartitioning(0, null, kept));
            return step.hasNumPartitions() ? input.repartitionByRange(count, keys) : input.repartitionByRange(keys);
        } else if (!step.hasNumPartitions()) {
            translation.partitionedBy(new AskedPartitioning(0, null, kept));
            return input.repartition(keys);
        }
        Column number = keys.length == 0
                ? null
                : written.get(0).hasDirectShufflePartitionId()
                        ? Functions.coalesce(keys[0], Functions.lit(0))
                        : Functions.hash(keys);
        translation.partitionedBy(new AskedPartitioning(count, number, kept));
        return input.repartition(count, keys);
    }

    private static Expression valueOf(Expression key) {
        return key.hasDirectShufflePartitionId()
                ? key.getDirectShufflePartitionId().getChild()
                : key.hasSortOrder() ? key.getSortOrder().getChild() : key;
    }

    /** What has become of an input's partitions in a relation that {@link #areKeptBy keeps them}. */
    static @Nullable AskedPartitioning after(Relation step, @Nullable AskedPartitioning input) {
        return step.hasSort() && input != null && input.keys() != null
                ? input.parted(input.keys().read())
                : input;
    }

    /** The partitions of a checkpoint of some rows. */
    @Nullable
    AskedPartitioning ofCopy(DataFrame rows, DataFrame copy) {
        AskedPartitioning before = translation.relationOf(rows).partitioning();
        if (before == null || before.keys() == null) {
            return null;
        }
        // Keys that are gone stay so, since the copy has none of the old attributes.
        return before.parted(
                hasKeys(rows, before)
                        ? Internals.plan(copy).outputSet()
                        : before.keys().read());
    }

    /**
     * The rows for a function of whole partitions, which must get all rows of a key together and in their order. The engine
     * sorts and caches rows without regard to partitions, so they are divided again, by one worker.
     */
    DataFrame whole(DataFrame rows) {
        AskedPartitioning partitioning = translation.relationOf(rows).partitioning();
        if (partitioning == null || partitioning.keys() == null) {
            return rows;
        }
        Keys keys = partitioning.keys();
        Column[] columns = keys.columns().toArray(Column[]::new);
        if (!hasKeys(rows, partitioning) || !canRead(rows, columns)) {
            return keys.parted() ? rows.coalesce(1) : rows;
        } else if (!keys.order().isEmpty()) {
            return rows.repartitionByRange(keys.order().toArray(Column[]::new));
        }
        return partitioning.count() == 0
                ? rows.coalesce(1).repartition(columns)
                : rows.coalesce(1).repartition(partitioning.count(), columns);
    }

    /** False if a name in the keys may have come to mean another column. */
    private static boolean hasKeys(DataFrame rows, AskedPartitioning partitioning) {
        return partitioning.keys() == null
                || Internals.plan(rows)
                        .outputSet()
                        .containsAll(partitioning.keys().read());
    }

    /** Null unless the expression calls {@code spark_partition_id} on rows that the client has divided. */
    @Nullable
    Column partitionId(Expression.UnresolvedFunction call, List<DataFrame> inputs) {
        if (!call.getFunctionName().equalsIgnoreCase("spark_partition_id")
                || call.getArgumentsCount() > 0
                || inputs.size() != 1) {
            return null;
        }
        AskedPartitioning partitioning = translation.relationOf(inputs.get(0)).partitioning();
        if (partitioning == null || partitioning.count() == 0) {
            return null;
        }
        Column number = partitioning.number();
        return Functions.pmod(
                        number != null && hasKeys(inputs.get(0), partitioning) && canRead(inputs.get(0), number)
                                ? number
                                : Functions.monotonically_increasing_id(),
                        Functions.lit(partitioning.count()))
                .cast(AtomicType.INT)
                .as("SPARK_PARTITION_ID()");
    }

    private static boolean canRead(DataFrame rows, Column... columns) {
        try {
            rows.select(columns);
            return true;
        } catch (SinterException e) {
            if (!e.sqlState().startsWith("42")) {
                throw e;
            }
            return false;
        }
    }
}
