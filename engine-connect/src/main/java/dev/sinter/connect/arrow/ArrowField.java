package dev.sinter.connect.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.sinter.SinterException;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.MapType;
import dev.sinter.types.StructField;
import dev.sinter.types.StructType;
import dev.sinter.types.TimeType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Interval;
import org.apache.arrow.flatbuf.IntervalUnit;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;

/** A column, or a part of one, as Spark describes it to Arrow. */
record ArrowField(
        String name, DataType type, boolean nullable, Map<String, String> metadata, List<ArrowField> children) {
    /** The key under which a field's own metadata travels, as JSON. */
    static final String METADATA_KEY = "SPARK::metadata::json";

    /** Arrow's times have only a unit, so the digits of a second travel under this key. */
    static final String TIME_PRECISION_KEY = "SPARK::time::precision";

    /** The key that marks the second field of a struct which is really a variant. */
    static final String VARIANT_KEY = "variant";

    private record Written(byte kind, int offset) {}

    static ArrowField of(String name, StructField field) {
        Map<String, String> metadata = field.metadata().isEmpty()
                ? Map.of()
                : Map.of(METADATA_KEY, field.metadata().json());
        return of(name, field.dataType(), field.nullable(), metadata);
    }

    private static ArrowField of(String name, DataType type, boolean nullable, Map<String, String> metadata) {
        Map<String, String> notes = new TreeMap<>(metadata);
        if (type instanceof TimeType time && !time.equals(TimeType.DEFAULT)) {
            notes.put(TIME_PRECISION_KEY, Integer.toString(time.precision()));
        }
        // Arrow refuses a field of the null type that is not nullable.
        return new ArrowField(name, type, nullable || type == AtomicType.NULL, notes, childrenOf(type));
    }

    private static List<ArrowField> childrenOf(DataType type) {
        if (type instanceof ArrayType array) {
            return List.of(of("element", array.element(), array.containsNull(), Map.of()));
        } else if (type instanceof MapType map) {
            List<ArrowField> entry = List.of(
                    of("key", map.key(), false, Map.of()).required(),
                    of("value", map.value(), map.valueContainsNull(), Map.of()));
            return List.of(new ArrowField("entries", new StructType(), false, Map.of(), entry));
        } else if (type == AtomicType.VARIANT) {
            return List.of(
                    of("value", AtomicType.BINARY, false, Map.of()),
                    of("metadata", AtomicType.BINARY, false, Map.of(VARIANT_KEY, "true")));
        }
        return type instanceof StructType struct ? fieldsOf(struct) : List.of();
    }

    /** For a map's key, which Arrow wants not nullable whatever its type. */
    private ArrowField required() {
        return new ArrowField(name, type, false, metadata, children);
    }

    /** Clients find a struct's fields by name, and expect two named {@code a} as {@code a_0} and {@code a_1}. */
    private static List<ArrowField> fieldsOf(StructType struct) {
        Map<String, Integer> uses = new HashMap<>();
        for (String name : struct.fieldNames()) {
            uses.merge(name, 1, Integer::sum);
        }
        Map<String, Integer> seen = new HashMap<>();
        List<ArrowField> fields = new ArrayList<>();
        for (StructField field : struct.fields()) {
            int number = seen.merge(field.name(), 1, Integer::sum) - 1;
            fields.add(of(uses.getOrDefault(field.name(), 1) > 1 ? field.name() + "_" + number : field.name(), field));
        }
        return fields;
    }

    /** Adds this to a schema, and returns its offset there. */
    int write(FlatBufferBuilder out, String zone, boolean largeVarTypes) {
        int[] written = children.stream()
                .mapToInt(child -> child.write(out, zone, largeVarTypes))
                .toArray();
        int parts = Field.createChildrenVector(out, written);
        int[] entries = metadata.entrySet().stream()
                .mapToInt(entry -> KeyValue.createKeyValue(
                        out, out.createString(entry.getKey()), out.createString(entry.getValue())))
                .toArray();
        int notes = Field.createCustomMetadataVector(out, entries);
        Written arrowType = writeType(out, zone, largeVarTypes);
        return Field.createField(
                out, out.createString(name), nullable, arrowType.kind(), arrowType.offset(), 0, parts, notes);
    }

    private Written writeType(FlatBufferBuilder out, String zone, boolean large) {
        return switch (type.kind()) {
            case NULL -> plain(out, Type.Null);
            case BOOLEAN -> plain(out, Type.Bool);
            case BYTE -> new Written(Type.Int, Int.createInt(out, 8, true));
            case SHORT -> new Written(Type.Int, Int.createInt(out, 16, true));
            case INT -> new Written(Type.Int, Int.createInt(out, 32, true));
            case LONG -> new Written(Type.Int, Int.createInt(out, 64, true));
            case FLOAT -> new Written(Type.FloatingPoint, FloatingPoint.createFloatingPoint(out, Precision.SINGLE));
            case DOUBLE -> new Written(Type.FloatingPoint, FloatingPoint.createFloatingPoint(out, Precision.DOUBLE));
            case DECIMAL ->
                new Written(
                        Type.Decimal,
                        Decimal.createDecimal(
                                out, ((DecimalType) type).precision(), ((DecimalType) type).scale(), 128));
            case STRING -> plain(out, large ? Type.LargeUtf8 : Type.Utf8);
            case BINARY -> plain(out, large ? Type.LargeBinary : Type.Binary);
            case DATE -> new Written(Type.Date, Date.createDate(out, DateUnit.DAY));
            case TIME -> new Written(Type.Time, Time.createTime(out, TimeUnit.NANOSECOND, 64));
            case TIMESTAMP ->
                new Written(
                        Type.Timestamp, Timestamp.createTimestamp(out, TimeUnit.MICROSECOND, out.createString(zone)));
            case TIMESTAMP_NTZ -> new Written(Type.Timestamp, Timestamp.createTimestamp(out, TimeUnit.MICROSECOND, 0));
            case CALENDAR_INTERVAL ->
                new Written(Type.Interval, Interval.createInterval(out, IntervalUnit.MONTH_DAY_NANO));
            case YEAR_MONTH_INTERVAL ->
                new Written(Type.Interval, Interval.createInterval(out, IntervalUnit.YEAR_MONTH));
            case DAY_TIME_INTERVAL -> new Written(Type.Duration, Duration.createDuration(out, TimeUnit.MICROSECOND));
            case ARRAY -> plain(out, Type.List);
            case MAP -> plain(out, Type.Map);
            case STRUCT, VARIANT -> plain(out, Type.Struct_);
            case OBJECT -> throw SinterException.unsupported("sending Java objects to a client");
        };
    }

    /** A type without parameters is an empty table. */
    private static Written plain(FlatBufferBuilder out, byte kind) {
        out.startTable(0);
        return new Written(kind, out.endTable());
    }
}
