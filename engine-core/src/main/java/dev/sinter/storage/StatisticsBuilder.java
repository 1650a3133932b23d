package dev.sinter.storage;

import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.storage.chunk.Chunk;
import dev.sinter.storage.chunk.IntegerChunk;
import dev.sinter.storage.chunk.NumberChunk;
import dev.sinter.table.ColumnStatistics;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.vector.Value;
import dev.sinter.vector.dictionary.Dictionary;
import java.util.List;

/** Works out a column's statistics from what its chunks know of themselves. */
final class StatisticsBuilder {
    /** The most rows that are hashed to learn whether a column in no order is unique. */
    private static final int MAX_HASHED_ROWS = 1 << 21;

    /** A table of this many rows is hashed again after every append. */
    private static final int FEW_ROWS = 1024;

    private final DataType type;
    private final int ordinal;
    private final List<RowGroup> groups;
    private long rows;
    private long nulls;
    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;
    private boolean bounded;
    private boolean ascending;
    private boolean strictlyAscending;

    StatisticsBuilder(DataType type, int ordinal, List<RowGroup> groups) {
        this.type = type;
        this.ordinal = ordinal;
        this.groups = groups;
        bounded = type.layout() != Layout.BYTES;
        ascending = bounded;
        strictlyAscending = bounded;
        for (RowGroup group : groups) {
            add(group.chunks()[ordinal]);
        }
    }

    /** The column, which had {@code rowsBefore} rows before the append. */
    StoredColumn describe(
            Dictionary dictionary, DistinctSketch sketch, long textBytes, long rowsBefore, QueryContext context) {
        boolean plain = StoredColumn.hasPlainChunks(groups, ordinal);
        boolean coded = type.layout() == Layout.BYTES && !plain;
        long present = rows - nulls;
        long distinct = coded ? dictionary.size() : Math.min(present, Math.max(1, sketch.estimate()));
        boolean hasBounds = bounded && present > 0;
        if (hasBounds && !type.isFloating() && max - min >= 0 && max - min < distinct) {
            distinct = max - min + 1;
        }
        boolean unique = coded ? distinct == rows : strictlyAscending;
        // Hashing only when the table has doubled keeps the cost of many small appends linear.
        boolean affordable = rows <= FEW_ROWS || (rows <= MAX_HASHED_ROWS && rows >= 2 * rowsBefore);
        if (!unique && !coded && nulls == 0 && distinct >= 0.9 * rows - 1 && affordable) {
            unique = hashesDiffer(dictionary, context);
        }
        ColumnStatistics statistics = new ColumnStatistics(
                nulls,
                unique ? rows : distinct,
                hasBounds ? value(min) : null,
                hasBounds ? value(max) : null,
                unique,
                ascending,
                averageBytes(textBytes, present));
        return new StoredColumn(dictionary, plain, sketch, textBytes, statistics);
    }

    private void add(Chunk chunk) {
        if (chunk instanceof IntegerChunk integers) {
            ascending &= integers.ascending && (rows == 0 || max <= integers.min);
            strictlyAscending &= integers.strictlyAscending && (rows == 0 || max < integers.min);
        } else {
            ascending = false;
            strictlyAscending = false;
        }
        if (!(chunk instanceof NumberChunk numbers)) {
            bounded = false;
        } else if (chunk.nullCount < chunk.rows) {
            min = Math.min(min, numbers.min);
            max = Math.max(max, numbers.max);
        }
        rows += chunk.rows;
        nulls += chunk.nullCount;
    }

    private boolean hashesDiffer(Dictionary dictionary, QueryContext context) {
        MemoryBudget memory = context.memory();
        return Uniqueness.bytesFor(rows) * context.workers().threads() <= memory.limit() - memory.used()
                && Uniqueness.holds(groups, ordinal, rows, type, dictionary, context);
    }

    private Value value(long key) {
        return type.isFloating()
                ? new Value().setDouble(NumberChunk.toDouble(key))
                : new Value().setWide(key >> 63, key);
    }

    private int averageBytes(long textBytes, long present) {
        return switch (type.layout()) {
            case BOOLEAN -> 1;
            case INT, FLOAT -> 4;
            case LONG, DOUBLE -> 8;
            case WIDE -> 16;
            case BYTES -> (int) (textBytes / Math.max(1, present));
            case NESTED -> {
                long bytes = 0;
                for (RowGroup group : groups) {
                    bytes += group.chunks()[ordinal].retainedBytes();
                }
                yield (int) (bytes / rows);
            }
        };
    }
}
