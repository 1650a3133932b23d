package dev.sinter.files.parquet.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.expression.In;
import dev.sinter.expression.Literal;
import dev.sinter.files.parquet.column.FileColumns;
import dev.sinter.files.parquet.column.ReadOptions;
import dev.sinter.files.parquet.metadata.Annotation;
import dev.sinter.files.parquet.metadata.Annotation.Kind;
import dev.sinter.files.parquet.metadata.ChunkMetadata;
import dev.sinter.files.parquet.metadata.Footer;
import dev.sinter.files.parquet.metadata.PhysicalType;
import dev.sinter.files.parquet.metadata.RawThrift;
import dev.sinter.files.parquet.metadata.RowGroupMetadata;
import dev.sinter.files.parquet.metadata.SchemaNode;
import dev.sinter.files.parquet.metadata.ThriftField.Struct;
import dev.sinter.files.parquet.metadata.ThriftReader;
import dev.sinter.files.parquet.metadata.ThriftStruct;
import dev.sinter.table.ScanFilter;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Field;
import dev.sinter.vector.Ordering;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** Each rule by which statistics rule out a row group of ten rows, on both sides of its boundary. */
class ChunkStatisticsTest {
    private static final long NAN = Ordering.sortableBits(Double.NaN);

    private record Column(
            PhysicalType physical, int width, Annotation annotation, DataType type, boolean ordered, String writer) {
        Column(PhysicalType physical, int width, Annotation annotation, DataType type, boolean ordered) {
            this(physical, width, annotation, type, ordered, "sinter");
        }

        Column writtenBy(String createdBy) {
            return new Column(physical, width, annotation, type, ordered, createdBy);
        }

        boolean mayPass(RawThrift statistics, ScanFilter filter) {
            SchemaNode leaf = new SchemaNode("c", "c", false, physical, width, annotation, 1, 0, 0, -1, List.of());
            SchemaNode root =
                    new SchemaNode("", "", false, PhysicalType.GROUP, 0, plain(Kind.NONE), 0, 0, -1, -1, List.of(leaf));
            RawThrift details =
                    new RawThrift().i32(1, physical.code).i32s(2, List.of(0)).texts(3, List.of("c"));
            details.i32(4, 0).i64(5, 10).i64(6, 1).i64(7, 1).i64(9, 4).struct(12, statistics);
            ThriftStruct chunk = parsed(Struct.CHUNK, new RawThrift().i64(2, 0).struct(3, details));
            RowGroupMetadata group = new RowGroupMetadata(0, 10, List.of(ChunkMetadata.of(chunk)));
            List<ThriftStruct> orders =
                    ordered ? List.of(parsed(Struct.ORDER, new RawThrift().struct(1, new RawThrift()))) : List.of();
            Footer footer =
                    new Footer(null, root, List.of(leaf), List.of(group), 10, Map.of(), writer, orders, new long[0], 0);
            ReadOptions options =
                    new ReadOptions(ZoneOffset.UTC, ReadOptions.Rebase.CORRECTED, ReadOptions.Rebase.CORRECTED, false);
            return ChunkStatistics.of(new FileColumns(footer, options), new Field("c", type))
                    .mayPass(filter, group);
        }
    }

    private final Column longs = new Column(PhysicalType.INT64, 8, plain(Kind.NONE), AtomicType.LONG, true);
    private final Column doubles = new Column(PhysicalType.DOUBLE, 8, plain(Kind.NONE), AtomicType.DOUBLE, true);
    private final Column strings = new Column(PhysicalType.BYTE_ARRAY, 0, plain(Kind.STRING), AtomicType.STRING, true);

    private static Annotation plain(Kind kind) {
        return new Annotation(kind, 0, 0);
    }

    private static ThriftStruct parsed(Struct kind, RawThrift struct) {
        byte[] bytes = struct.toBytes();
        return new ThriftReader(bytes, 0, bytes.length).read(kind);
    }

    private static byte[] stored(Object value) {
        ByteBuffer word = ByteBuffer.allocate(value instanceof Integer ? 4 : 8).order(ByteOrder.LITTLE_ENDIAN);
        if (value instanceof String text) {
            return text.getBytes(StandardCharsets.UTF_8);
        }
        if (value instanceof Double real) {
            return word.putDouble(real).array();
        }
        return (value instanceof Integer small ? word.putInt(small) : word.putLong((Long) value)).array();
    }

    private static RawThrift bounds(Object min, Object max) {
        return new RawThrift().bytes(5, stored(max)).bytes(6, stored(min));
    }

    private static RawThrift oldBounds(Object min, Object max) {
        return new RawThrift().bytes(1, stored(max)).bytes(2, stored(min));
    }

    private static ScanFilter between(long min, long max) {
        return new ScanFilter.IntegerRange(0, min, max);
    }

    private static ScanFilter between(double min, double max) {
        return new ScanFilter.DoubleRange(0, Ordering.sortableBits(min), Ordering.sortableBits(max));
    }

    private static ScanFilter equalTo(String text, boolean negated) {
        return new ScanFilter.Text(0, In.setOf(AtomicType.STRING, List.of(Literal.of(text))), negated);
    }

    @Test
    void integersAreInclusive() {
        assertThat(longs.mayPass(bounds(-5L, 9L), between(9, 20))).isTrue();
        assertThat(longs.mayPass(bounds(-5L, 9L), between(10, 20))).isFalse();
        assertThat(longs.mayPass(oldBounds(-5L, 9L), between(-20, -5))).isTrue();
        assertThat(longs.mayPass(oldBounds(-5L, 9L), between(-20, -6))).isFalse();
    }

    @Test
    void boundsThatAreAbsentCrossedOrOfAnotherWidthSayNothing() {
        for (RawThrift statistics : List.of(new RawThrift(), bounds(9L, 5L), bounds(1, 2))) {
            assertThat(longs.mayPass(statistics, between(100, 200))).isTrue();
        }
    }

    @Test
    void unsignedBoundsCountOnlyWhereBothOrdersAgree() {
        Column unsigned =
                new Column(PhysicalType.INT32, 4, new Annotation(Kind.UNSIGNED, 32, 0), AtomicType.LONG, true);
        assertThat(unsigned.mayPass(bounds(1, -1), between(1L << 31, 1L << 32))).isTrue();
        assertThat(unsigned.mayPass(oldBounds(-1, 1), between(1L << 31, 1L << 32)))
                .isTrue();
        assertThat(unsigned.mayPass(bounds(1, 7), between(8, 1L << 32))).isFalse();
    }

    @Test
    void millisecondsAreScaled() {
        Column millis =
                new Column(PhysicalType.INT64, 8, new Annotation(Kind.TIMESTAMP, 3, 0), AtomicType.TIMESTAMP, true);
        assertThat(millis.mayPass(bounds(1L, 2L), between(2000, 3000))).isTrue();
        assertThat(millis.mayPass(bounds(1L, 2L), between(2001, 3000))).isFalse();
    }

    @Test
    void anyChunkOfRealsMayHoldNaNUnlessItCountsNone() {
        ScanFilter above = new ScanFilter.DoubleRange(0, Ordering.sortableBits(3.0), NAN);
        assertThat(doubles.mayPass(bounds(1.0, 2.0), above)).isTrue();
        assertThat(doubles.mayPass(bounds(1.0, 2.0).i64(9, 0), above)).isFalse();
        assertThat(doubles.mayPass(bounds(1.0, 2.0), between(0.0, 0.5))).isFalse();
        assertThat(doubles.mayPass(bounds(1.0, Double.NaN), between(0.0, 0.5))).isTrue();
        assertThat(doubles.mayPass(bounds(Double.NaN, 2.0), between(0.0, 0.5))).isTrue();
        assertThat(doubles.mayPass(bounds(0.0, 2.0), between(-1.0, -0.0))).isTrue();
    }

    @Test
    void aGreatestStringMayHaveBeenCutShort() {
        assertThat(strings.mayPass(bounds("b", "dd"), equalTo("ddz", false))).isTrue();
        assertThat(strings.mayPass(bounds("b", "dd").flag(7, true), equalTo("ddz", false)))
                .isFalse();
        assertThat(strings.mayPass(bounds("b", "dd").flag(7, true), equalTo("dd", false)))
                .isTrue();
        assertThat(strings.mayPass(bounds("b", "dd"), equalTo("de", false))).isFalse();
        assertThat(strings.mayPass(bounds("b", "dd"), equalTo("b", false))).isTrue();
        assertThat(strings.mayPass(bounds("b", "dd"), equalTo("az", false))).isFalse();
        assertThat(strings.mayPass(bounds("b", "b"), equalTo("b", true))).isTrue();
    }

    @Test
    void stringsNeedBoundsInUnsignedOrder() {
        Column unordered = new Column(PhysicalType.BYTE_ARRAY, 0, plain(Kind.STRING), AtomicType.STRING, false);
        assertThat(strings.mayPass(bounds("a", "é"), equalTo("z", false))).isTrue();
        assertThat(strings.mayPass(oldBounds("a", "b"), equalTo("z", false))).isTrue();
        assertThat(unordered.mayPass(bounds("a", "b"), equalTo("z", false))).isTrue();
    }

    @Test
    void boundsOfStringsCountOnlyFromWritersThatOrderBytesRightly() {
        for (String writer : List.of(
                "",
                "parquet-mr",
                "parquet-mr version 1.6.0 (build abc)",
                "parquet-mr version 1.9.0-cdh6.3.2",
                "parquet-cpp version 1.2.0")) {
            assertThat(strings.writtenBy(writer).mayPass(bounds("a", "b"), equalTo("z", false)))
                    .as(writer)
                    .isTrue();
            assertThat(longs.writtenBy(writer).mayPass(oldBounds(1L, 2L), between(3, 4)))
                    .as(writer)
                    .isFalse();
        }
        for (String writer : List.of(
                "parquet-mr version 1.10.0 (build abc)",
                "parquet-cpp version 1.5.1-SNAPSHOT",
                "DuckDB version v1.1.0 (build abc)",
                "Polars")) {
            assertThat(strings.writtenBy(writer).mayPass(bounds("a", "b"), equalTo("z", false)))
                    .as(writer)
                    .isFalse();
        }
    }

    @Test
    void boundsOfDecimalsInBytesCountOnlyFromWritersThatAreKnownToBeRight() {
        Column decimals = new Column(
                PhysicalType.FIXED_LEN_BYTE_ARRAY, 2, new Annotation(Kind.DECIMAL, 4, 2), new DecimalType(4, 2), true);
        // By signed bytes, the least of 1.00, 2.00 and 3.00 is 2.00.
        RawThrift misordered = new RawThrift().bytes(5, new byte[] {1, 44}).bytes(6, new byte[] {0, (byte) 200});
        for (String writer : List.of(
                "parquet-cpp version 1.5.1-SNAPSHOT",
                "parquet-cpp-arrow version 3.0.0",
                "parquet-mr version 1.8.1",
                "Polars",
                "")) {
            assertThat(decimals.writtenBy(writer).mayPass(misordered, between(100, 100)))
                    .as(writer)
                    .isTrue();
        }
        for (String writer : List.of("parquet-cpp-arrow version 4.0.0", "parquet-mr version 1.15.2 (build abc)")) {
            assertThat(decimals.writtenBy(writer).mayPass(misordered, between(100, 100)))
                    .as(writer)
                    .isFalse();
        }
    }

    @Test
    void nullsMustBeCounted() {
        assertThat(longs.mayPass(bounds(1L, 2L), new ScanFilter.IsNull(0))).isTrue();
        assertThat(longs.mayPass(new RawThrift().i64(3, 0), new ScanFilter.IsNull(0)))
                .isFalse();
        assertThat(longs.mayPass(new RawThrift().i64(3, 9), new ScanFilter.IsNotNull(0)))
                .isTrue();
        assertThat(longs.mayPass(new RawThrift().i64(3, 10), new ScanFilter.IsNotNull(0)))
                .isFalse();
        ScanFilter threshold = new ScanFilter.Threshold(0, new AtomicLong(0), true, true);
        assertThat(longs.mayPass(bounds(1L, 2L), threshold)).isTrue();
        assertThat(longs.mayPass(bounds(1L, 2L).i64(3, 0), threshold)).isFalse();
        assertThat(longs.mayPass(bounds(0L, 2L).i64(3, 0), threshold)).isTrue();
    }
}
