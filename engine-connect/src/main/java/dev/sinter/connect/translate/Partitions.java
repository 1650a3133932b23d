package dev.sinter.connect.translate;

import dev.sinter.Column;
import dev.sinter.DataFrame;
import dev.sinter.Functions;
import dev.sinter.SinterException;
import dev.sinter.connect.client.Partitioning;
import dev.sinter.connect.proto.Expression;
import dev.sinter.connect.proto.Range;
import dev.sinter.connect.proto.Relation;
import dev.sinter.connect.proto.Repartition;
import dev.sinter.connect.proto.RepartitionByExpression;
import dev.sinter.types.AtomicType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The relations that divide rows into a number of partitions, and the function that tells a row's. */
final class Partitions {
    private final Translation translation;

    Partitions(Translation translation) {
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
        translation.partitionedBy(new Partitioning(count, Functions.least(number, Functions.lit(count - 1))));
        return rows.coalesce(count);
    }

    DataFrame repartition(Repartition step) {
        DataFrame input = translation.relation(step.getInput());
        int count = step.getNumPartitions();
        if (step.getShuffle()) {
            translation.partitionedBy(new Partitioning(count, null));
            return input.repartition(count);
        }
        Partitioning before = translation.relationOf(input).partitioning();
        if (before != null && count > 0) {
            translation.partitionedBy(new Partitioning(
                    Math.min(count, before.count()),
                    before.number() == null ? null : Functions.pmod(before.number(), Functions.lit(before.count()))));
        }
        return input.coalesce(count);
    }

    DataFrame repartition(RepartitionByExpression step) {
        DataFrame input = translation.relation(step.getInput());
        List<Expression> written = step.getPartitionExprsList();
        Column[] keys = translation.columns(
                written.stream()
                        .map(key -> key.hasDirectShufflePartitionId()
                                ? key.getDirectShufflePartitionId().getChild()
                                : key)
                        .toList(),
                input);
        int count = step.getNumPartitions();
        if (written.stream().anyMatch(Expression::hasSortOrder)) {
            return step.hasNumPartitions() ? input.repartitionByRange(count, keys) : input.repartitionByRange(keys);
        } else if (!step.hasNumPartitions()) {
            return input.repartition(keys);
        }
        Column number = keys.length == 0
                ? null
                : written.get(0).hasDirectShufflePartitionId()
                        ? Functions.coalesce(keys[0], Functions.lit(0))
                        : Functions.hash(keys);
        translation.partitionedBy(new Partitioning(count, number));
        return input.repartition(count, keys);
    }

    /** Null unless the expression calls {@code spark_partition_id} on rows that the client has divided. */
    @Nullable
    Column partitionId(Expression.UnresolvedFunction call, List<DataFrame> inputs) {
        if (!call.getFunctionName().equalsIgnoreCase("spark_partition_id")
                || call.getArgumentsCount() > 0
                || inputs.size() != 1) {
            return null;
        }
        Partitioning partitioning = translation.relationOf(inputs.get(0)).partitioning();
        if (partitioning == null) {
            return null;
        }
        Column number = partitioning.number();
        return Functions.pmod(
                        number != null && canRead(inputs.get(0), number)
                                ? number
                                : Functions.monotonically_increasing_id(),
                        Functions.lit(partitioning.count()))
                .cast(AtomicType.INT)
                .as("SPARK_PARTITION_ID()");
    }

    private static boolean canRead(DataFrame rows, Column number) {
        try {
            rows.select(number);
            return true;
        } catch (SinterException e) {
            if (!e.sqlState().startsWith("42")) {
                throw e;
            }
            return false;
        }
    }
}
