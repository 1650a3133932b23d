package dev.sinter;

import dev.sinter.variant.VariantVal;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A row as JSON text. */
final class RowJson {
    private RowJson() {}

    static String of(@Nullable Object value) {
        if (value instanceof Row row) {
            StringJoiner members = new StringJoiner(",", "{", "}");
            for (int i = 0; i < row.size(); i++) {
                members.add(quote(row.columns().field(i).name()) + ":" + of(row.get(i)));
            }
            return members.toString();
        } else if (value instanceof List<?> list) {
            StringJoiner elements = new StringJoiner(",", "[", "]");
            list.forEach(element -> elements.add(of(element)));
            return elements.toString();
        } else if (value instanceof Map<?, ?> map) {
            return map(map);
        } else if (value instanceof byte[] bytes) {
            return quote(Base64.getEncoder().encodeToString(bytes));
        } else if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        boolean bare = value == null
                || value instanceof Boolean
                || value instanceof VariantVal
                || (value instanceof Number number && Double.isFinite(number.doubleValue()));
        return bare ? String.valueOf(value) : quote(String.valueOf(value));
    }

    /** As in Spark, a map whose keys are not text is an array of its entries. */
    private static String map(Map<?, ?> map) {
        boolean named = map.keySet().stream().allMatch(key -> key instanceof String);
        StringJoiner entries = named ? new StringJoiner(",", "{", "}") : new StringJoiner(",", "[", "]");
        map.forEach((key, item) ->
                entries.add(named ? of(key) + ":" + of(item) : "{\"key\":" + of(key) + ",\"value\":" + of(item) + "}"));
        return entries.toString();
    }

    private static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            int escape = "\"\\\n\r\t\b\f".indexOf(next);
            if (escape >= 0) {
                quoted.append('\\').append("\"\\nrtbf".charAt(escape));
            } else if (next < ' ') {
                quoted.append(String.format("\\u%04X", (int) next));
            } else {
                quoted.append(next);
            }
        }
        return quoted.append('"').toString();
    }
}
