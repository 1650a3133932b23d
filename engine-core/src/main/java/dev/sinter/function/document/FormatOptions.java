package dev.sinter.function.document;

import dev.sinter.SinterException;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.text.Names;
import dev.sinter.types.AtomicType;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.Value;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The options of one call. As in Spark, their names have no case, and one that does not apply is ignored.
 *
 * @param values by their names in lower case
 * @param zone that of the option {@code timeZone}, or else the session's
 */
public record FormatOptions(Map<String, String> values, ZoneId zone) {
    /** Reads the argument at an index, if the call has it. */
    public static FormatOptions of(Arguments call, int index) {
        Map<String, String> values = index < call.size() ? entries(call, index) : Map.of();
        String locale = values.getOrDefault("locale", "en-US");
        if (!locale.equalsIgnoreCase("en-US") && !locale.equalsIgnoreCase("en")) {
            throw SinterException.unsupported("the locale " + Names.quote(locale));
        }
        String zone = values.get("timezone");
        try {
            return new FormatOptions(values, zone == null ? call.zone() : ZoneId.of(zone, ZoneId.SHORT_IDS));
        } catch (DateTimeException e) {
            throw new SinterException("22009", "The option timeZone names no time zone: " + zone, e);
        }
    }

    private static Map<String, String> entries(Arguments call, int index) {
        Literal options = call.get(index).foldable() ? call.constant(index) : null;
        if (options == null || options.isNull() || !(options.type() instanceof MapType type)) {
            throw new SinterException("42K06", "The options of " + call.name() + " must be a constant map");
        }
        List<Value> parts = ((MapVector) options.value().vector).parts(options.value().position);
        if (!parts.isEmpty() && !type.equals(new MapType(AtomicType.STRING, AtomicType.STRING))) {
            throw new SinterException("42K06", "The options of " + call.name() + " must map strings to strings");
        }
        Map<String, String> values = new HashMap<>();
        for (int i = 0; i < parts.size(); i += 2) {
            String name = parts.get(i).string();
            if (parts.get(i + 1).isNull) {
                throw new SinterException("42K06", "The option " + Names.quote(name) + " must not be NULL");
            }
            values.put(Names.key(name), parts.get(i + 1).string());
        }
        return values;
    }

    public @Nullable String get(String name) {
        return values.get(Names.key(name));
    }

    public String text(String name, String otherwise) {
        return values.getOrDefault(Names.key(name), otherwise);
    }

    public boolean flag(String name, boolean otherwise) {
        String value = text(name, Boolean.toString(otherwise));
        if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw new SinterException("42K06", "The option " + name + " is true or false, not " + Names.quote(value));
        }
        return Boolean.parseBoolean(value);
    }

    /** Whether a malformed record is an error. Spark reads a mode that it does not know as PERMISSIVE. */
    public boolean failsFast() {
        String mode = text("mode", "PERMISSIVE");
        if (mode.equalsIgnoreCase("DROPMALFORMED")) {
            throw new SinterException("42601", "A function cannot drop rows: use the mode PERMISSIVE or FAILFAST");
        }
        return mode.equalsIgnoreCase("FAILFAST");
    }

    /** The position of the field that receives the text of a malformed record, or -1. */
    public int corruptField(StructType schema) {
        String name = text("columnNameOfCorruptRecord", "_corrupt_record");
        for (int i = 0; i < schema.size(); i++) {
            if (schema.field(i).name().equals(name)) {
                if (schema.field(i).type() != AtomicType.STRING) {
                    throw new SinterException("42804", "The field " + Names.quote(name) + " must be a string");
                }
                return i;
            }
        }
        return -1;
    }

    /** The error of the mode FAILFAST. */
    public static SinterException malformed(String format, Value text) {
        String record = text.string();
        String shown = record.length() > 200 ? record.substring(0, 200) + "..." : record;
        return new SinterException(
                "22023",
                "The " + format + " record " + Names.quote(shown)
                        + " is malformed or does not fit the schema. The mode PERMISSIVE gives NULLs instead");
    }
}
