package dev.sinter.files.parquet.scan;

import dev.sinter.files.parquet.metadata.Footer;
import dev.sinter.files.parquet.metadata.RowGroupMetadata;
import dev.sinter.storage.chunk.NumberChunk;
import dev.sinter.table.ColumnStatistics;
import dev.sinter.types.DataType;
import dev.sinter.vector.Value;
import java.util.List;

/** Works out from a footer what a column is likely to hold. */
final class FooterEstimate {
    /** No more row groups than this, evenly apart, are looked at. */
    private static final int SAMPLED_GROUPS = 64;

    private FooterEstimate() {}

    static ColumnStatistics of(Footer footer, ChunkStatistics chunks, DataType type) {
        List<RowGroupMetadata> groups = footer.rowGroups();
        int samples = Math.min(SAMPLED_GROUPS, groups.size());
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        double rows = 0;
        double nulls = 0;
        double widest = 0;
        long distinct = 0;
        boolean ascending = samples > 2;
        for (int i = 0; i < samples; i++) {
            RowGroupMetadata group = groups.get((int) ((groups.size() - 1L) * i / Math.max(1, samples - 1)));
            rows += (double) group.rows();
            nulls += (double) Math.max(0, chunks.nulls(group));
            KeyRange keys = chunks.keys(group, false);
            ascending &= keys != null && keys.min() >= max;
            if (keys != null) {
                min = Math.min(min, keys.min());
                max = Math.max(max, keys.max());
                widest = Math.max(widest, (double) keys.max() - (double) keys.min());
            }
            // A count tells little about the whole file unless the values repeat. A short last group may well lack one.
            long own = chunks.distinct(group);
            boolean telling = own >= 0 && (samples == 1 || own < group.rows() / 2);
            if (telling && distinct >= 0) {
                distinct = Math.max(distinct, own);
            } else if (i == 0 || i < samples - 1) {
                distinct = -1;
            }
        }
        if (distinct > 0 && min <= max && type.layout().isInteger()) {
            double spread = ((double) max - (double) min + 1) / (widest + 1);
            distinct = (long) Math.min((double) footer.rows(), (double) distinct * spread);
        }
        return new ColumnStatistics(
                (long) (nulls / Math.max(1, rows) * (double) footer.rows()),
                distinct,
                min > max ? null : value(min, type),
                min > max ? null : value(max, type),
                false,
                ascending && min < max,
                Long.BYTES);
    }

    private static Value value(long key, DataType type) {
        return type.isFloating() ? new Value().setDouble(NumberChunk.toDouble(key)) : new Value().setLong(key);
    }
}
