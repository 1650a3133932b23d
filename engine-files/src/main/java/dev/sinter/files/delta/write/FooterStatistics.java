package dev.sinter.files.delta.write;

import dev.sinter.files.delta.log.DeltaField;
import dev.sinter.files.delta.log.DeltaType;
import dev.sinter.files.delta.log.JsonObject;
import dev.sinter.files.delta.log.TableMetadata;
import dev.sinter.files.parquet.metadata.ChunkMetadata;
import dev.sinter.files.parquet.metadata.Footer;
import dev.sinter.files.parquet.metadata.PhysicalType;
import dev.sinter.files.parquet.metadata.RowGroupMetadata;
import dev.sinter.files.parquet.metadata.SchemaNode;
import dev.sinter.text.Names;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the log says about the values in a file that Sinter has just written, taken from that file's footer. A bound that
 * has to be cut is moved outwards, and one that the log cannot spell is left out.
 */
final class FooterStatistics {
    private static final int INDEXED_COLUMNS = 32;
    private static final DateTimeFormatter MILLISECONDS =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS", Locale.ROOT);

    private final List<Indexed> columns = new ArrayList<>();

    /** A column or a field of a struct, by its positions and its names in the file. */
    private record Indexed(List<Integer> positions, List<String> names, DataType type) {}

    FooterStatistics(TableMetadata metadata) {
        List<DeltaField> stored = new ArrayList<>(metadata.schema().fields());
        for (int ordinal : metadata.partitionOrdinals()) {
            stored.remove(metadata.schema().fields().get(ordinal));
        }
        String named = metadata.property("delta.dataSkippingStatsColumns");
        List<String> wanted = named == null
                ? null
                : List.of(Names.key(named).replace("`", "").strip().split("\\s*,\\s*", -1));
        gather(metadata, stored, new Indexed(List.of(), List.of(), AtomicType.NULL), "", wanted);
        int limit = TableProperties.number(metadata, "delta.dataSkippingNumIndexedCols", INDEXED_COLUMNS);
        if (named == null && limit >= 0 && limit < columns.size()) {
            columns.subList(limit, columns.size()).clear();
        }
    }

    private void gather(
            TableMetadata metadata,
            List<DeltaField> fields,
            Indexed parent,
            String prefix,
            @Nullable List<String> wanted) {
        for (int i = 0; i < fields.size(); i++) {
            DeltaField field = fields.get(i);
            List<Integer> positions = new ArrayList<>(parent.positions);
            positions.add(i);
            Indexed column = new Indexed(
                    positions,
                    SchemaEdits.below(parent.names, metadata.physicalName(field)),
                    field.type().toType());
            String name = prefix + Names.key(field.name());
            boolean chosen = wanted == null || wanted.contains(name);
            if (field.type() instanceof DeltaType.Struct struct) {
                gather(metadata, struct.fields(), column, name + ".", chosen ? null : wanted);
            } else if (chosen) {
                columns.add(column);
            }
        }
    }

    String of(Footer footer) {
        Map<String, @Nullable Object> least = new LinkedHashMap<>();
        Map<String, @Nullable Object> greatest = new LinkedHashMap<>();
        Map<String, @Nullable Object> nulls = new LinkedHashMap<>();
        for (Indexed column : columns) {
            SchemaNode leaf = footer.root();
            for (int position : column.positions) {
                leaf = leaf.children().get(position);
            }
            if (!leaf.isLeaf()) {
                continue;
            }
            long count = 0;
            for (RowGroupMetadata group : footer.rowGroups()) {
                count += group.chunk(leaf).statistics().nulls();
            }
            put(nulls, column.names, count);
            Object min = bound(footer, leaf, column.type, false);
            Object max = bound(footer, leaf, column.type, true);
            if (min != null && max != null) {
                put(least, column.names, min);
                put(greatest, column.names, max);
            }
        }
        return JsonObject.of("numRecords", footer.rows(), "minValues", least, "maxValues", greatest, "nullCount", nulls)
                .json();
    }

    private static void put(Map<String, @Nullable Object> tree, List<String> path, Object value) {
        Map<String, @Nullable Object> level = tree;
        for (String name : path.subList(0, path.size() - 1)) {
            level = JsonObject.from(level.computeIfAbsent(name, key -> new LinkedHashMap<>()))
                    .members();
        }
        level.put(path.get(path.size() - 1), value);
    }

    private static @Nullable Object bound(Footer footer, SchemaNode leaf, DataType type, boolean upper) {
        if (type == AtomicType.BOOLEAN || type == AtomicType.BINARY) {
            return null;
        }
        byte[] best = null;
        for (RowGroupMetadata group : footer.rowGroups()) {
            ChunkMetadata chunk = group.chunk(leaf);
            byte[] bound = upper ? chunk.statistics().max() : chunk.statistics().min();
            if (bound == null) {
                if (chunk.statistics().nulls() != chunk.values()) {
                    return null;
                }
            } else if (best == null || (compare(bound, best, leaf) > 0) == upper) {
                best = bound;
            }
        }
        return best == null ? null : spelled(best, leaf, type, upper);
    }

    private static int compare(byte[] left, byte[] right, SchemaNode leaf) {
        return switch (leaf.physical()) {
            case BYTE_ARRAY -> Arrays.compareUnsigned(left, right);
            case FLOAT, DOUBLE -> Double.compare(real(left), real(right));
            default -> whole(left, leaf).compareTo(whole(right, leaf));
        };
    }

    private static BigInteger whole(byte[] bytes, SchemaNode leaf) {
        if (leaf.physical() == PhysicalType.FIXED_LEN_BYTE_ARRAY) {
            return new BigInteger(bytes);
        }
        ByteBuffer value = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        return BigInteger.valueOf(bytes.length == Integer.BYTES ? value.getInt() : value.getLong());
    }

    /** A float is spelled as the double that it is, so that its bounds still hold once its column is widened. */
    private static double real(byte[] bytes) {
        ByteBuffer value = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        return bytes.length == Float.BYTES ? value.getFloat() : value.getDouble();
    }

    private static @Nullable Object spelled(byte[] bound, SchemaNode leaf, DataType type, boolean upper) {
        return switch (type.kind()) {
            case BYTE, SHORT, INT, LONG -> whole(bound, leaf).longValue();
            case DECIMAL -> new BigDecimal(whole(bound, leaf), ((DecimalType) type).scale());
            case FLOAT, DOUBLE -> Double.isFinite(real(bound)) ? Double.valueOf(real(bound) + 0.0) : null;
            case STRING -> {
                String text = new String(bound, StandardCharsets.UTF_8);
                yield Arrays.equals(text.getBytes(StandardCharsets.UTF_8), bound) ? text : null;
            }
            case DATE -> {
                LocalDate date = LocalDate.ofEpochDay(whole(bound, leaf).longValue());
                yield isPlainYear(date.getYear()) ? date.toString() : null;
            }
            case TIMESTAMP, TIMESTAMP_NTZ -> {
                long micros = whole(bound, leaf).longValue();
                long millis = Math.floorDiv(micros, 1000) + (upper && micros % 1000 != 0 ? 1 : 0);
                LocalDateTime time = LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), ZoneOffset.UTC);
                yield isPlainYear(time.getYear())
                        ? MILLISECONDS.format(time) + (type == AtomicType.TIMESTAMP ? "Z" : "")
                        : null;
            }
            default -> null;
        };
    }

    private static boolean isPlainYear(int year) {
        return year >= 1 && year <= 9999;
    }
}
