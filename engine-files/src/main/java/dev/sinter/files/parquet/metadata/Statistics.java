package dev.sinter.files.parquet.metadata;

import static dev.sinter.files.parquet.metadata.ThriftField.STATISTICS_DISTINCT_COUNT;
import static dev.sinter.files.parquet.metadata.ThriftField.STATISTICS_IS_MAX_VALUE_EXACT;
import static dev.sinter.files.parquet.metadata.ThriftField.STATISTICS_MAX;
import static dev.sinter.files.parquet.metadata.ThriftField.STATISTICS_MAX_VALUE;
import static dev.sinter.files.parquet.metadata.ThriftField.STATISTICS_MIN;
import static dev.sinter.files.parquet.metadata.ThriftField.STATISTICS_MIN_VALUE;
import static dev.sinter.files.parquet.metadata.ThriftField.STATISTICS_NAN_COUNT;
import static dev.sinter.files.parquet.metadata.ThriftField.STATISTICS_NULL_COUNT;

import org.jspecify.annotations.Nullable;

/**
 * What a writer says of a chunk's values. A count that it left out is -1.
 *
 * @param min the least value, in the order that the footer gives for the column
 * @param signedMin the least value in the deprecated order, that of signed numbers or bytes
 */
@SuppressWarnings("ArrayRecordComponent")
public record Statistics(
        byte @Nullable [] min,
        byte @Nullable [] max,
        boolean maxIsExact,
        byte @Nullable [] signedMin,
        byte @Nullable [] signedMax,
        long nulls,
        long distinct,
        long nans) {
    public static final Statistics NONE = new Statistics(null, null, false, null, null, -1, -1, -1);

    public static Statistics of(ThriftStruct statistics) {
        return statistics.isEmpty()
                ? NONE
                : new Statistics(
                        statistics.bytes(STATISTICS_MIN_VALUE),
                        statistics.bytes(STATISTICS_MAX_VALUE),
                        statistics.flag(STATISTICS_IS_MAX_VALUE_EXACT, false),
                        statistics.bytes(STATISTICS_MIN),
                        statistics.bytes(STATISTICS_MAX),
                        statistics.number(STATISTICS_NULL_COUNT, -1),
                        statistics.number(STATISTICS_DISTINCT_COUNT, -1),
                        statistics.number(STATISTICS_NAN_COUNT, -1));
    }

    public boolean hasBounds() {
        return min != null || signedMin != null;
    }
}
