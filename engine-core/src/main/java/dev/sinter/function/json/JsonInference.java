package dev.sinter.function.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.sinter.SinterException;
import dev.sinter.context.TreeLimits;
import dev.sinter.serde.FormatOptions;
import dev.sinter.serde.TextValues;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Field;
import dev.sinter.types.StructType;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Infers the type of a JSON value. Until the end, void stands for a part of which nothing is known. */
final class JsonInference {
    private static final DecimalType LONG_AS_DECIMAL = new DecimalType(20, 0);

    private final FormatOptions options;
    private final boolean prefersDecimal;

    private JsonInference(FormatOptions options) {
        this.options = options;
        this.prefersDecimal = options.flag("prefersDecimal", false);
    }

    static DataType infer(Value json, FormatOptions options) {
        JsonInference inference = new JsonInference(options);
        DataType found;
        try (JsonParser parser = JsonText.factory(options).createParser(json.bytes, json.offset, json.length)) {
            found = parser.nextToken() == null ? AtomicType.NULL : inference.value(parser);
        } catch (IOException e) {
            JsonText.requireWithinLimits(e);
            String reason = e instanceof JsonProcessingException syntax ? syntax.getOriginalMessage() : e.getMessage();
            throw new SinterException("22032", "The text is not JSON: " + reason, e);
        }
        DataType settled = inference.settle(found);
        if (settled != null) {
            return settled;
        }
        if (found instanceof ArrayType array && array.element() instanceof StructType) {
            return new ArrayType(StructType.of());
        }
        return found instanceof StructType ? StructType.of() : AtomicType.STRING;
    }

    private DataType value(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            List<Field> fields = new ArrayList<>();
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                String name = parser.currentName();
                parser.nextToken();
                fields.add(new Field(name, value(parser)));
                TreeLimits.checkColumns(fields.size());
            }
            fields.sort(Comparator.comparing(Field::name));
            return new StructType(fields);
        }
        if (token == JsonToken.START_ARRAY) {
            DataType element = AtomicType.NULL;
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                element = merge(element, value(parser));
            }
            return new ArrayType(element);
        }
        if (token == JsonToken.VALUE_NULL) {
            return AtomicType.NULL;
        }
        if (token == JsonToken.VALUE_STRING) {
            return string(parser.getText());
        }
        if (options.flag("primitivesAsString", false)) {
            return AtomicType.STRING;
        }
        return token.isBoolean() ? AtomicType.BOOLEAN : number(parser);
    }

    private DataType number(JsonParser parser) throws IOException {
        boolean whole = parser.currentToken() == JsonToken.VALUE_NUMBER_INT;
        if (whole && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
            return AtomicType.LONG;
        }
        DataType decimal = whole || prefersDecimal ? decimal(parser.getText()) : null;
        return decimal == null ? AtomicType.DOUBLE : decimal;
    }

    private DataType string(String text) {
        if (text.isEmpty()) {
            return AtomicType.NULL;
        }
        DataType decimal = prefersDecimal ? decimal(text) : null;
        if (decimal != null) {
            return decimal;
        }
        boolean timestamp = options.flag("inferTimestamp", false)
                && TextValues.parser(AtomicType.TIMESTAMP, options).apply(new Value().setString(text)) != null;
        return timestamp ? AtomicType.TIMESTAMP : AtomicType.STRING;
    }

    private static @Nullable DataType decimal(String text) {
        BigDecimal number = TextValues.decimal(text);
        if (number == null || number.scale() < 0) {
            return null;
        }
        int precision = Math.max(number.precision(), number.scale());
        return precision > DecimalType.MAX_PRECISION ? null : new DecimalType(precision, number.scale());
    }

    private static DataType merge(DataType left, DataType right) {
        if (left == AtomicType.NULL || left.equals(right)) {
            return right;
        }
        if (right == AtomicType.NULL) {
            return left;
        }
        if (left instanceof ArrayType first && right instanceof ArrayType second) {
            return new ArrayType(merge(first.element(), second.element()));
        }
        if (left instanceof StructType first && right instanceof StructType second) {
            Map<String, DataType> types = new TreeMap<>();
            for (StructType struct : List.of(first, second)) {
                struct.fieldList().forEach(field -> types.merge(field.name(), field.type(), JsonInference::merge));
            }
            List<Field> fields = new ArrayList<>();
            types.forEach((name, type) -> fields.add(new Field(name, type)));
            return new StructType(fields);
        }
        return left.isNumeric() && right.isNumeric() ? mergeNumbers(left, right) : AtomicType.STRING;
    }

    private static DataType mergeNumbers(DataType left, DataType right) {
        if (left.isFloating() || right.isFloating()) {
            return AtomicType.DOUBLE;
        }
        DecimalType first = left instanceof DecimalType decimal ? decimal : LONG_AS_DECIMAL;
        DecimalType second = right instanceof DecimalType decimal ? decimal : LONG_AS_DECIMAL;
        int scale = Math.max(first.scale(), second.scale());
        int precision = scale + Math.max(first.precision() - first.scale(), second.precision() - second.scale());
        return precision > DecimalType.MAX_PRECISION ? AtomicType.DOUBLE : new DecimalType(precision, scale);
    }

    /** Makes strings of the unknown parts, and drops the empty structs. Returns null if nothing is left. */
    private @Nullable DataType settle(DataType type) {
        if (type instanceof ArrayType array) {
            DataType element = settle(array.element());
            return element == null ? null : new ArrayType(element);
        }
        if (type instanceof StructType struct) {
            List<Field> fields = new ArrayList<>();
            for (Field field : struct.fieldList()) {
                DataType settled = field.name().isEmpty() ? null : settle(field.type());
                if (settled != null) {
                    fields.add(new Field(field.name(), settled));
                }
            }
            return fields.isEmpty() ? null : new StructType(fields);
        }
        if (type != AtomicType.NULL) {
            return type;
        }
        return options.flag("dropFieldIfAllNull", false) ? null : AtomicType.STRING;
    }
}
