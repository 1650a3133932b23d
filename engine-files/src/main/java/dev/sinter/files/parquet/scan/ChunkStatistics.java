package dev.sinter.files.parquet.scan;

import static dev.sinter.files.parquet.metadata.ThriftField.ORDER_IEEE_754_TOTAL_ORDER;
import static dev.sinter.files.parquet.metadata.ThriftField.ORDER_TYPE_ORDER;

import dev.sinter.files.parquet.column.FileColumns;
import dev.sinter.files.parquet.column.ParquetTypes;
import dev.sinter.files.parquet.metadata.Annotation;
import dev.sinter.files.parquet.metadata.ChunkMetadata;
import dev.sinter.files.parquet.metadata.Footer;
import dev.sinter.files.parquet.metadata.PhysicalType;
import dev.sinter.files.parquet.metadata.RowGroupMetadata;
import dev.sinter.files.parquet.metadata.SchemaNode;
import dev.sinter.files.parquet.metadata.Statistics;
import dev.sinter.files.parquet.metadata.ThriftField;
import dev.sinter.files.parquet.metadata.ThriftStruct;
import dev.sinter.files.parquet.metadata.WriterVersion;
import dev.sinter.table.ScanFilter;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Field;
import dev.sinter.types.Layout;
import dev.sinter.vector.ByteRange;
import dev.sinter.vector.Ordering;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a footer says of one flat column's chunks, in the terms of the table's type. It serves to skip row groups and pages
 * and to estimate; whatever is absent or doubtful counts as unknown.
 */
final class ChunkStatistics {
    private static final long NAN_KEY = Ordering.sortableBits(Double.NaN);
    private static final int GUESSED_STRING_BYTES = 12;

    private final SchemaNode leaf;
    private final DataType type;
    private final boolean verbatim;
    /** Whether the newer bounds are in an order that is known. The older ones are in that of signed numbers or bytes. */
    private final boolean ordered;

    private ChunkStatistics(Footer footer, SchemaNode leaf, DataType type, boolean verbatim) {
        this.leaf = leaf;
        this.type = type;
        this.verbatim = verbatim;
        List<ThriftStruct> orders = footer.columnOrders();
        ThriftField order =
                leaf.leaf() < orders.size() ? orders.get(leaf.leaf()).member() : null;
        ordered = (order == ORDER_TYPE_ORDER || (order == ORDER_IEEE_754_TOTAL_ORDER && isReal())) && isTrusted(footer);
    }

    private boolean isTrusted(Footer footer) {
        if (leaf.physical() != PhysicalType.BYTE_ARRAY && leaf.physical() != PhysicalType.FIXED_LEN_BYTE_ARRAY) {
            return true;
        }
        WriterVersion writer = WriterVersion.of(footer.createdBy());
        return leaf.annotation().kind() == Annotation.Kind.DECIMAL ? writer.boundsDecimalBytes() : writer.boundsBytes();
    }

    /** Null for a column that is nested or missing. */
    static @Nullable ChunkStatistics of(FileColumns columns, Field field) {
        SchemaNode node = columns.node(field);
        return node == null || !node.isLeaf() || node.repeated()
                ? null
                : new ChunkStatistics(columns.footer(), node, field.type(), columns.verbatimLeaf(field) != null);
    }

    /** Whether some row of a group may pass a filter on this column. */
    boolean mayPass(ScanFilter filter, RowGroupMetadata group) {
        return mayPass(filter, group.chunk(leaf).statistics(), group.rows());
    }

    /** The same for any rows of the column, such as a page's. */
    boolean mayPass(ScanFilter filter, Statistics statistics, long rows) {
        long nulls = nulls(statistics, rows);
        if (VectorFilter.passesNull(filter) && nulls != 0) {
            return true;
        }
        if (filter instanceof ScanFilter.IsNull || (nulls == rows && !statistics.hasBounds())) {
            return false;
        }
        if (filter instanceof ScanFilter.Text text) {
            ByteRange range = text.negated() ? null : strings(statistics);
            return range == null || text.predicate().mayPassWithin(range);
        }
        KeyRange keys = keys(statistics, true);
        if (keys != null && filter instanceof ScanFilter.OnIntegers test && !test.negated()) {
            for (long member : test.set().integers()) {
                if (member >= keys.min() && member <= keys.max()) {
                    return true;
                }
            }
            return false;
        }
        if (keys != null && filter instanceof ScanFilter.Bitmap bitmap && keys.overlaps(KeyRange.of(filter))) {
            return hasBit(bitmap, keys);
        }
        return keys == null || keys.overlaps(KeyRange.of(filter));
    }

    /** Looks at whole words, which may reach a little beyond the keys. */
    private static boolean hasBit(ScanFilter.Bitmap bitmap, KeyRange keys) {
        long last = (Math.min(keys.max(), bitmap.max()) - bitmap.min()) >>> 6;
        for (long word = (Math.max(keys.min(), bitmap.min()) - bitmap.min()) >>> 6; word <= last; word++) {
            if (bitmap.bits()[(int) word] != 0) {
                return true;
            }
        }
        return false;
    }

    /** The number of NULLs, or -1. */
    long nulls(RowGroupMetadata group) {
        return nulls(group.chunk(leaf).statistics(), group.rows());
    }

    private long nulls(Statistics statistics, long rows) {
        long nulls = statistics.nulls();
        return leaf.definitionLevel() == 0 && nulls <= 0 ? 0 : nulls < 0 || nulls > rows ? -1 : nulls;
    }

    /** The number of different values, or else a guess from the size of the dictionary, or -1. */
    long distinct(RowGroupMetadata group) {
        ChunkMetadata chunk = group.chunk(leaf);
        long dictionaryBytes = chunk.dictionaryBytes();
        long guess = dictionaryBytes / (leaf.width() > 0 ? leaf.width() : GUESSED_STRING_BYTES) + 1;
        long counted = chunk.statistics().distinct();
        return counted >= 0 || dictionaryBytes <= 0 ? counted : guess;
    }

    private @Nullable ByteRange strings(Statistics statistics) {
        byte[] min = statistics.min();
        byte[] max = statistics.max();
        Annotation.Kind kind = leaf.annotation().kind();
        boolean bytewise = kind == Annotation.Kind.STRING || kind == Annotation.Kind.NONE;
        if (!verbatim || !ordered || !bytewise || min == null || max == null) {
            return null;
        }
        ByteRange range = new ByteRange(min, max, !statistics.maxIsExact());
        return range.mayHold(min, 0, min.length) ? range : null;
    }

    /**
     * Bounds on the keys of the values, or null.
     *
     * @param withNaN whether to allow for NaN, which writers leave out of bounds and SQL takes as the greatest number
     */
    @Nullable
    KeyRange keys(RowGroupMetadata group, boolean withNaN) {
        return keys(group.chunk(leaf).statistics(), withNaN);
    }

    private @Nullable KeyRange keys(Statistics statistics, boolean withNaN) {
        boolean newer = ordered && statistics.min() != null && statistics.max() != null;
        byte[] min = newer ? statistics.min() : statistics.signedMin();
        byte[] max = newer ? statistics.max() : statistics.signedMax();
        if (min == null || max == null) {
            return null;
        }
        KeyRange range;
        if (isReal() || leaf.physical() == PhysicalType.INT32 || leaf.physical() == PhysicalType.INT64) {
            if (min.length != leaf.width() || max.length != leaf.width()) {
                return null;
            }
            range = isReal() ? reals(min, max) : converted(integer(min), integer(max));
        } else {
            range = newer ? decimals(min, max) : null;
        }
        if (range == null || range.min() > range.max()) {
            return null;
        }
        return isReal() && withNaN && statistics.nans() != 0 ? new KeyRange(range.min(), NAN_KEY) : range;
    }

    private boolean isReal() {
        return leaf.physical() == PhysicalType.FLOAT || leaf.physical() == PhysicalType.DOUBLE;
    }

    private @Nullable KeyRange reals(byte[] min, byte[] max) {
        KeyRange range = new KeyRange(Ordering.sortableBits(real(min)), Ordering.sortableBits(real(max)));
        return type.isFloating() && range.max() != NAN_KEY ? range : null;
    }

    private @Nullable KeyRange converted(long min, long max) {
        if (verbatim && leaf.annotation().kind() != Annotation.Kind.UNSIGNED) {
            return new KeyRange(min, max);
        }
        ParquetTypes.Extremes bounds = ParquetTypes.convertBounds(leaf.annotation(), type, min, max);
        return bounds == null ? null : new KeyRange(bounds.min(), bounds.max());
    }

    private @Nullable KeyRange decimals(byte[] min, byte[] max) {
        boolean alike = leaf.annotation().kind() == Annotation.Kind.DECIMAL
                && type instanceof DecimalType decimal
                && decimal.scale() == leaf.annotation().scale()
                && type.layout() == Layout.LONG;
        if (!alike || leaf.width() == 0 || min.length != leaf.width() || max.length != leaf.width()) {
            return null;
        }
        BigInteger least = new BigInteger(min);
        BigInteger greatest = new BigInteger(max);
        return Math.max(least.bitLength(), greatest.bitLength()) < Long.SIZE
                ? new KeyRange(least.longValue(), greatest.longValue())
                : null;
    }

    private static long integer(byte[] bytes) {
        ByteBuffer buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        return bytes.length == Long.BYTES ? buffer.getLong() : buffer.getInt();
    }

    private static double real(byte[] bytes) {
        long bits = integer(bytes);
        return bytes.length == Long.BYTES ? Double.longBitsToDouble(bits) : Float.intBitsToFloat((int) bits);
    }
}
