package dev.sinter.connect.arrow;

import com.google.flatbuffers.Table;
import dev.sinter.SinterException;
import dev.sinter.connect.arrow.SentField.Form;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.MapType;
import dev.sinter.types.Metadata;
import dev.sinter.types.StructField;
import dev.sinter.types.StructType;
import dev.sinter.types.TimeType;
import dev.sinter.types.YearMonthIntervalType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Interval;
import org.apache.arrow.flatbuf.IntervalUnit;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import org.jspecify.annotations.Nullable;

/** The schema of a stream that is being read: the engine's types, and how the values of each lie in the stream. */
final class ArrowSchema {
    private static final int MAX_DEPTH = 256;

    // A flatbuffer can point at one field many times, so its size limits neither of these.
    private static final int MAX_FIELDS = 100_000;
    private static final int MAX_CHARACTERS = 16 << 20;

    private final Map<Long, SentField> dictionaries = new HashMap<>();
    private final Fields top;
    private int fieldCount;
    private long characters;

    private record Fields(List<SentField> sent, StructType type) {}

    ArrowSchema(Schema schema) {
        if (schema.endianness() != Endianness.Little) {
            throw SinterException.unsupported("big-endian Arrow data");
        }
        top = fields(schema.fieldsLength(), schema::fields, 0);
    }

    StructType type() {
        return top.type();
    }

    List<SentField> columns() {
        return top.sent();
    }

    /** The field of each dictionary's entries, by its id. */
    Map<Long, SentField> dictionaries() {
        return dictionaries;
    }

    private Fields fields(int count, IntFunction<Field> fields, int depth) {
        if (depth > MAX_DEPTH) {
            throw new SinterException("54001", "An Arrow type is nested more than " + MAX_DEPTH + " levels deep");
        }
        List<SentField> sent = new ArrayList<>();
        List<StructField> declared = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            if (++fieldCount > MAX_FIELDS) {
                throw new SinterException("54011", "An Arrow schema has more than " + MAX_FIELDS + " fields");
            }
            Field field = fields.apply(i);
            SentField values =
                    values(field, text(field.name()), fields(field.childrenLength(), field::children, depth + 1));
            sent.add(field.dictionary() == null ? values : coded(values, field.dictionary()));
            String notes = metadata(field, ArrowField.METADATA_KEY);
            declared.add(new StructField(
                    values.name(),
                    values.type(),
                    field.nullable(),
                    notes.isEmpty() ? Metadata.empty() : Metadata.fromJson(notes)));
        }
        return new Fields(sent, new StructType(declared.toArray(new StructField[0])));
    }

    private SentField coded(SentField values, DictionaryEncoding encoding) {
        SentField other = dictionaries.putIfAbsent(encoding.id(), values);
        if (other != null && !other.type().equals(values.type())) {
            throw new DamagedStream("columns of different types share the dictionary " + encoding.id());
        }
        Int index = encoding.indexType();
        SentField indexes = index == null ? integer("", 32, true) : integer("", index.bitWidth(), index.isSigned());
        return new SentField(
                values.name(), values.type(), Form.DICTIONARY, indexes.width(), encoding.id(), List.of(indexes));
    }

    private SentField values(Field field, String name, Fields children) {
        return switch (field.typeType()) {
            case Type.Null -> flat(name, AtomicType.NULL, Form.NULL, 0);
            case Type.Bool -> flat(name, AtomicType.BOOLEAN, Form.BITS, 0);
            case Type.Int ->
                integer(
                        name,
                        table(field, new Int()).bitWidth(),
                        table(field, new Int()).isSigned());
            case Type.FloatingPoint ->
                floating(name, table(field, new FloatingPoint()).precision());
            case Type.Decimal -> decimal(name, table(field, new Decimal()));
            case Type.Utf8 -> flat(name, AtomicType.STRING, Form.BYTES, 4);
            case Type.LargeUtf8 -> flat(name, AtomicType.STRING, Form.BYTES, 8);
            case Type.Utf8View -> flat(name, AtomicType.STRING, Form.BYTES_VIEW, 16);
            case Type.Binary -> flat(name, AtomicType.BINARY, Form.BYTES, 4);
            case Type.LargeBinary -> flat(name, AtomicType.BINARY, Form.BYTES, 8);
            case Type.BinaryView -> flat(name, AtomicType.BINARY, Form.BYTES_VIEW, 16);
            case Type.FixedSizeBinary ->
                flat(
                        name,
                        AtomicType.BINARY,
                        Form.FIXED_BYTES,
                        BatchParts.size(table(field, new FixedSizeBinary()).byteWidth(), "a value"));
            case Type.Date, Type.Time, Type.Timestamp, Type.Duration -> temporal(field, name);
            case Type.Interval -> interval(name, table(field, new Interval()).unit());
            case Type.List -> list(name, children, Form.LIST, 4);
            case Type.LargeList -> list(name, children, Form.LIST, 8);
            case Type.ListView -> list(name, children, Form.LIST_VIEW, 4);
            case Type.LargeListView -> list(name, children, Form.LIST_VIEW, 8);
            case Type.FixedSizeList ->
                list(
                        name,
                        children,
                        Form.FIXED_LIST,
                        BatchParts.size(table(field, new FixedSizeList()).listSize(), "a list"));
            case Type.Map -> map(name, children);
            case Type.Struct_ ->
                isVariant(field, children.type())
                        ? new SentField(name, AtomicType.VARIANT, Form.VARIANT, 0, 0, children.sent())
                        : new SentField(name, children.type(), Form.STRUCT, 0, 0, children.sent());
            case Type.Union -> throw SinterException.unsupported("Arrow's unions, as in the field `" + name + "`");
            case Type.RunEndEncoded ->
                throw SinterException.unsupported("Arrow's run-end encoding, as in the field `" + name + "`");
            default -> throw unknown(name);
        };
    }

    private static SentField flat(String name, DataType type, Form form, int width) {
        return new SentField(name, type, form, width, 0, List.of());
    }

    private static SentField integer(String name, int bits, boolean signed) {
        DataType type = switch (bits) {
            case 8 -> signed ? AtomicType.BYTE : AtomicType.SHORT;
            case 16 -> signed ? AtomicType.SHORT : AtomicType.INT;
            case 32 -> signed ? AtomicType.INT : AtomicType.LONG;
            case 64 -> signed ? AtomicType.LONG : new DecimalType(20, 0);
            default -> throw unknown(name);
        };
        return flat(name, type, signed ? Form.SIGNED : Form.UNSIGNED, bits / 8);
    }

    private static SentField floating(String name, short precision) {
        return switch (precision) {
            case Precision.HALF -> flat(name, AtomicType.FLOAT, Form.FLOATING, 2);
            case Precision.SINGLE -> flat(name, AtomicType.FLOAT, Form.FLOATING, 4);
            case Precision.DOUBLE -> flat(name, AtomicType.DOUBLE, Form.FLOATING, 8);
            default -> throw unknown(name);
        };
    }

    private static SentField decimal(String name, Decimal decimal) {
        if (!List.of(32, 64, 128, 256).contains(decimal.bitWidth())) {
            throw unknown(name);
        }
        return flat(name, new DecimalType(decimal.precision(), decimal.scale()), Form.DECIMAL, decimal.bitWidth() / 8);
    }

    private SentField temporal(Field field, String name) {
        return switch (field.typeType()) {
            case Type.Date ->
                table(field, new Date()).unit() == DateUnit.DAY
                        ? flat(name, AtomicType.DATE, Form.SIGNED, 4)
                        : counted(name, AtomicType.DATE, 8, TimeUnit.MILLISECOND);
            case Type.Time -> {
                Time time = table(field, new Time());
                yield counted(name, timeType(field), time.bitWidth() == 32 ? 4 : 8, time.unit());
            }
            case Type.Timestamp -> {
                Timestamp stamp = table(field, new Timestamp());
                yield counted(
                        name,
                        text(stamp.timezone()).isEmpty() ? AtomicType.TIMESTAMP_NTZ : AtomicType.TIMESTAMP,
                        8,
                        stamp.unit());
            }
            default ->
                counted(
                        name,
                        DayTimeIntervalType.DAY_TO_SECOND,
                        8,
                        table(field, new Duration()).unit());
        };
    }

    private TimeType timeType(Field field) {
        String precision = metadata(field, ArrowField.TIME_PRECISION_KEY);
        return precision.matches("[0-9]") ? new TimeType(Integer.parseInt(precision)) : TimeType.DEFAULT;
    }

    private static SentField counted(String name, DataType type, int width, short unit) {
        long nanos = switch (unit) {
            case TimeUnit.SECOND -> 1_000_000_000;
            case TimeUnit.MILLISECOND -> 1_000_000;
            case TimeUnit.MICROSECOND -> 1_000;
            case TimeUnit.NANOSECOND -> 1;
            default -> throw unknown(name);
        };
        return new SentField(name, type, Form.TIME, width, nanos, List.of());
    }

    private static SentField interval(String name, short unit) {
        return switch (unit) {
            case IntervalUnit.YEAR_MONTH -> flat(name, YearMonthIntervalType.YEAR_TO_MONTH, Form.SIGNED, 4);
            case IntervalUnit.DAY_TIME -> flat(name, AtomicType.INTERVAL, Form.INTERVAL, 8);
            case IntervalUnit.MONTH_DAY_NANO -> flat(name, AtomicType.INTERVAL, Form.INTERVAL, 16);
            default -> throw unknown(name);
        };
    }

    private static SentField list(String name, Fields children, Form form, int width) {
        if (children.sent().size() != 1) {
            throw unknown(name);
        }
        StructField element = children.type().apply(0);
        return new SentField(
                name, new ArrayType(element.dataType(), element.nullable()), form, width, 0, children.sent());
    }

    private static SentField map(String name, Fields children) {
        if (children.sent().size() != 1
                || children.sent().get(0).form() != Form.STRUCT
                || children.sent().get(0).children().size() != 2) {
            throw unknown(name);
        }
        StructType entry = (StructType) children.sent().get(0).type();
        MapType type = new MapType(
                entry.apply(0).dataType(),
                entry.apply(1).dataType(),
                entry.apply(1).nullable());
        return new SentField(name, type, Form.LIST, 4, 0, children.sent());
    }

    private boolean isVariant(Field field, StructType parts) {
        List<String> names = List.of(parts.fieldNames());
        return parts.children().equals(List.of(AtomicType.BINARY, AtomicType.BINARY))
                && names.containsAll(List.of("value", "metadata"))
                && metadata(field.children(names.indexOf("metadata")), ArrowField.VARIANT_KEY)
                        .equals("true");
    }

    /** Empty if the key is absent. */
    private String metadata(Field field, String key) {
        for (int i = 0; i < field.customMetadataLength(); i++) {
            KeyValue entry = field.customMetadata(i);
            if (text(entry.key()).equals(key)) {
                return text(entry.value());
            }
        }
        return "";
    }

    private String text(@Nullable String read) {
        characters += 1 + (read == null ? 0 : read.length());
        if (characters > MAX_CHARACTERS) {
            throw new SinterException(
                    "54000", "An Arrow schema has more than " + MAX_CHARACTERS + " characters of text");
        }
        return read == null ? "" : read;
    }

    private static <T extends Table> T table(Field field, T parameters) {
        if (field.type(parameters) == null) {
            throw new DamagedStream("a type lacks its parameters");
        }
        return parameters;
    }

    private static DamagedStream unknown(String name) {
        return new DamagedStream("the type of the field `" + name + "` is not one of Arrow's");
    }
}
