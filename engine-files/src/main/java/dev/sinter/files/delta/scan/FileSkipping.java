package dev.sinter.files.delta.scan;

import dev.sinter.files.delta.log.AddFile;
import dev.sinter.files.delta.log.TableMetadata;
import dev.sinter.files.delta.scan.FileStatistics.Keys;
import dev.sinter.source.SourceFilter;
import dev.sinter.table.ScanFilter;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.ByteRange;
import dev.sinter.vector.LiteralSet;
import dev.sinter.vector.Ordering;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells from a file's statistics whether any of its rows may pass some filters. */
final class FileSkipping {
    private static final BigInteger NAN = BigInteger.valueOf(Ordering.sortableBits(Double.NaN));

    private final Schema columns;

    /** For each column its name in the statistics, or null if they are of no use for it. */
    private final List<@Nullable String> names = new ArrayList<>();

    /** The columns on which a filter sets an upper bound, which NaN fails. */
    private final Set<String> boundedAbove = new HashSet<>();

    private final IdentityHashMap<LiteralSet, long[]> sortedSets = new IdentityHashMap<>();
    private final List<ScanFilter> kernels;
    private final List<SourceFilter> filters;

    FileSkipping(TableMetadata metadata, List<ScanFilter> kernels, List<SourceFilter> filters) {
        this.columns = metadata.columns();
        this.kernels = kernels;
        this.filters = filters;
        List<Integer> partitions = metadata.partitionOrdinals();
        for (int i = 0; i < columns.size(); i++) {
            Field column = columns.field(i);
            boolean padded = column.limit() != null && column.limit().padded();
            names.add(
                    padded || partitions.contains(i) || column.type() == AtomicType.VARIANT
                            ? null
                            : metadata.physicalName(metadata.schema().fields().get(i)));
        }
        for (ScanFilter kernel : kernels) {
            if (kernel instanceof ScanFilter.DoubleRange range && range.max() < NAN.longValue()) {
                boundedAbove.add(columns.field(range.ordinal()).name());
            }
        }
        for (SourceFilter filter : filters) {
            if (filter instanceof SourceFilter.LessThan test) {
                boundedAbove.add(test.column());
            } else if (filter instanceof SourceFilter.LessThanOrEqual test) {
                boundedAbove.add(test.column());
            }
        }
    }

    boolean mayPass(AddFile file) {
        if (file.stats() == null || (kernels.isEmpty() && filters.isEmpty())) {
            return true;
        }
        FileStatistics stats = new FileStatistics(file.stats());
        return kernels.stream().allMatch(kernel -> mayPass(kernel, stats))
                && filters.stream().allMatch(filter -> mayPass(filter, stats));
    }

    private boolean mayPass(ScanFilter filter, FileStatistics stats) {
        String name = filter.ordinal() < names.size() ? names.get(filter.ordinal()) : null;
        if (name == null || filter instanceof ScanFilter.Threshold) {
            return true;
        } else if (filter instanceof ScanFilter.Mandatory mandatory) {
            return mayPass(mandatory.filter(), stats);
        } else if (filter instanceof ScanFilter.IsNull) {
            return stats.mayHaveNull(name);
        } else if (!stats.mayHaveValue(name)) {
            return false;
        }
        Field column = columns.field(filter.ordinal());
        DataType type = column.type();
        if (filter instanceof ScanFilter.Text text) {
            ByteRange range = text.negated() || type != AtomicType.STRING ? null : stats.strings(name);
            return range == null || text.predicate().mayPassWithin(range);
        }
        Keys keys = stats.keys(name, type);
        if (filter instanceof ScanFilter.IntegerRange range) {
            return overlaps(keys, range.min(), range.max(), column);
        } else if (filter instanceof ScanFilter.DoubleRange range) {
            return overlaps(keys, range.min(), range.max(), column);
        } else if (filter instanceof ScanFilter.Bitmap range) {
            return overlaps(keys, range.min(), range.max(), column);
        } else if (filter instanceof ScanFilter.Bloom range) {
            return overlaps(keys, range.min(), range.max(), column);
        } else if (filter instanceof ScanFilter.OnIntegers test && !test.negated() && keys != null) {
            long[] members = sortedSets.computeIfAbsent(
                    test.set(), set -> Arrays.stream(set.integers()).sorted().toArray());
            int found = Arrays.binarySearch(
                    members, keys.min().max(BigInteger.valueOf(Long.MIN_VALUE)).longValue());
            int next = found >= 0 ? found : -found - 1;
            return next < members.length && overlaps(keys, members[next], members[next], column);
        }
        return true;
    }

    private boolean overlaps(@Nullable Keys keys, long min, long max, Field column) {
        return overlaps(keys, BigInteger.valueOf(min), BigInteger.valueOf(max), column);
    }

    /** A null end is open. */
    private boolean overlaps(@Nullable Keys keys, @Nullable BigInteger min, @Nullable BigInteger max, Field column) {
        return keys == null
                || (column.type().isFloating()
                        && !boundedAbove.contains(column.name())
                        && (max == null || max.compareTo(NAN) >= 0))
                || ((min == null || min.compareTo(keys.max()) <= 0) && (max == null || max.compareTo(keys.min()) >= 0));
    }

    private boolean mayPass(SourceFilter filter, FileStatistics stats) {
        if (filter instanceof SourceFilter.And and) {
            return and.operands().stream().allMatch(operand -> mayPass(operand, stats));
        } else if (filter instanceof SourceFilter.Or or) {
            return or.operands().stream().anyMatch(operand -> mayPass(operand, stats));
        } else if (filter instanceof SourceFilter.IsNull test) {
            String name = nameOf(test.column());
            return name == null || stats.mayHaveNull(name);
        } else if (filter instanceof SourceFilter.IsNotNull test) {
            String name = nameOf(test.column());
            return name == null || stats.mayHaveValue(name);
        } else if (filter instanceof SourceFilter.In test) {
            return test.values().stream().anyMatch(value -> mayCompare(test.column(), value, 0, true, stats));
        } else if (filter instanceof SourceFilter.EqualTo test) {
            return mayCompare(test.column(), test.value(), 0, true, stats);
        } else if (filter instanceof SourceFilter.LessThan test) {
            return mayCompare(test.column(), test.value(), -1, false, stats);
        } else if (filter instanceof SourceFilter.LessThanOrEqual test) {
            return mayCompare(test.column(), test.value(), -1, true, stats);
        } else if (filter instanceof SourceFilter.GreaterThan test) {
            return mayCompare(test.column(), test.value(), 1, false, stats);
        } else if (filter instanceof SourceFilter.GreaterThanOrEqual test) {
            return mayCompare(test.column(), test.value(), 1, true, stats);
        } else if (filter instanceof SourceFilter.StringStartsWith test) {
            String name = nameOf(test.column());
            ByteRange range = name == null ? null : stats.strings(name);
            return range == null || range.mayStartWith(bytesOf(test.prefix()));
        }
        return true;
    }

    /** Whether a column may be below a value ({@code side} is -1), equal to it (0) or above it (1). */
    private boolean mayCompare(String column, Object value, int side, boolean orEqual, FileStatistics stats) {
        String name = nameOf(column);
        if (name == null || !stats.mayHaveValue(name)) {
            return name == null;
        }
        Field field = columns.field(columns.indexOf(column));
        DataType type = field.type();
        if (value instanceof String text) {
            ByteRange range = stats.strings(name);
            byte[] bytes = bytesOf(text);
            return range == null
                    || ((side > 0 || range.mayBeBelow(bytes, 0, bytes.length, orEqual))
                            && (side < 0 || range.mayBeAbove(bytes, 0, bytes.length, orEqual)));
        }
        BigInteger key = FileStatistics.keyOf(value, type);
        if (key == null) {
            return true;
        }
        BigInteger end = orEqual ? key : key.add(BigInteger.valueOf(side));
        return overlaps(stats.keys(name, type), side < 0 ? null : end, side > 0 ? null : end, field);
    }

    private @Nullable String nameOf(String column) {
        for (int i = 0; i < names.size(); i++) {
            if (columns.field(i).name().equals(column)) {
                return names.get(i);
            }
        }
        return null;
    }

    private static byte[] bytesOf(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
