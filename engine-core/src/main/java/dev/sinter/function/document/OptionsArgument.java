package dev.sinter.function.document;

import dev.sinter.SinterException;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.serde.FormatOptions;
import dev.sinter.text.Names;
import dev.sinter.types.AtomicType;
import dev.sinter.types.MapType;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.Value;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The constant map of options that a function on CSV or JSON takes. */
public final class OptionsArgument {
    private OptionsArgument() {}

    /** Reads the argument at an index, if the call has it. */
    public static FormatOptions read(Arguments call, int index) {
        Map<String, String> values = index < call.size() ? entries(call, index) : Map.of();
        call.dialect().checkPatternOptions(values, false);
        String locale = values.getOrDefault("locale", "en-US");
        if (!locale.equalsIgnoreCase("en-US") && !locale.equalsIgnoreCase("en")) {
            throw SinterException.unsupported("the locale " + Names.quote(locale));
        }
        String zone = values.get("timezone");
        try {
            return new FormatOptions(values, zone == null ? call.zone() : ZoneId.of(zone, ZoneId.SHORT_IDS));
        } catch (DateTimeException e) {
            throw new SinterException("22009", "The option timeZone names no time zone: " + zone, e)
                    .named("INVALID_TIMEZONE");
        }
    }

    private static Map<String, String> entries(Arguments call, int index) {
        Literal options = call.get(index).foldable() ? call.constant(index) : null;
        if (options == null || options.isNull() || !(options.type() instanceof MapType type)) {
            throw new SinterException("42K06", "The options of " + call.name() + " must be a constant map")
                    .named("INVALID_OPTIONS.NON_MAP_FUNCTION");
        }
        List<Value> parts = ((MapVector) options.value().vector).parts(options.value().position);
        if (!parts.isEmpty() && !type.equals(new MapType(AtomicType.STRING, AtomicType.STRING))) {
            throw new SinterException("42K06", "The options of " + call.name() + " must map strings to strings")
                    .named("INVALID_OPTIONS.NON_STRING_TYPE");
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
}
