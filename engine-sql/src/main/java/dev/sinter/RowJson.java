package dev.sinter;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.sinter.datetime.JdbcTimes;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import dev.sinter.variant.VariantVal;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A row as JSON, in Spark's text. */
final class RowJson {
    private static final JsonFactory JSON = new JsonFactory();
    private static final DateTimeFormatter SECONDS = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

    private final JsonGenerator out;
    private final ZoneId zone;

    private RowJson(JsonGenerator out, ZoneId zone) {
        this.out = out;
        this.zone = zone;
    }

    static String of(Row row, @Nullable ZoneId zone, boolean pretty) {
        StringWriter text = new StringWriter();
        try (JsonGenerator out = JSON.createGenerator(text)) {
            new RowJson(pretty ? out.useDefaultPrettyPrinter() : out, zone != null ? zone : ZoneId.systemDefault())
                    .write(row, row.schema());
        } catch (IOException e) {
            throw SinterException.from(e);
        }
        return text.toString();
    }

    /** The type names the fields of an inner row that the application made without a schema. */
    private void write(@Nullable Object value, DataType type) throws IOException {
        if (value instanceof Row row) {
            Schema fields = !row.hasSchema() && type instanceof StructType struct && struct.size() == row.size()
                    ? struct.toSchema()
                    : row.columns();
            out.writeStartObject();
            for (int i = 0; i < row.size(); i++) {
                out.writeFieldName(fields.field(i).name());
                write(row.get(i), fields.field(i).type());
            }
            out.writeEndObject();
        } else if (value instanceof List<?> list) {
            out.writeStartArray();
            for (Object element : list) {
                write(element, type instanceof ArrayType array ? array.element() : AtomicType.NULL);
            }
            out.writeEndArray();
        } else if (value instanceof Map<?, ?> map && type instanceof MapType entries) {
            map(map, entries);
        } else if (value instanceof byte[] bytes) {
            out.writeString(Base64.getEncoder().encodeToString(bytes));
        } else if (value != null && value.getClass().isArray()) {
            write(JavaLiterals.elements(value), type);
        } else {
            scalar(value);
        }
    }

    private void scalar(@Nullable Object value) throws IOException {
        if (value instanceof Float single) {
            out.writeNumber(single.doubleValue());
        } else if (value == null || value instanceof Number || value instanceof Boolean) {
            out.writeObject(value);
        } else if (value instanceof VariantVal variant) {
            out.writeRawValue(variant.toString());
        } else if (value instanceof java.sql.Timestamp time) {
            scalar(JdbcTimes.instant(time));
        } else if (value instanceof Instant instant) {
            out.writeString(SECONDS.format(instant.atZone(zone)));
        } else {
            out.writeString(value instanceof LocalDateTime wall ? SECONDS.format(wall) : value.toString());
        }
    }

    /** A map whose keys are not text is an array of its entries. */
    private void map(Map<?, ?> map, MapType type) throws IOException {
        if (type.key() != AtomicType.STRING) {
            StructType pair = StructType.of(new Field("key", type.key()), new Field("value", type.value()));
            write(
                    map.entrySet().stream()
                            .map(entry -> RowFactory.create(entry.getKey(), entry.getValue()))
                            .toList(),
                    new ArrayType(pair));
            return;
        }
        out.writeStartObject();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            out.writeFieldName(String.valueOf(entry.getKey()));
            write(entry.getValue(), type.value());
        }
        out.writeEndObject();
    }
}
