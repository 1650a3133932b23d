package dev.sinter.function.collection;

import dev.sinter.SinterException;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Scalar;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Layout;
import dev.sinter.types.MapType;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.Ordering;
import dev.sinter.vector.Value;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Reads a map from delimited text. */
public final class TextMaps {
    public static final String NAMES = "str_to_map";

    private static final MapType TYPE = new MapType(AtomicType.STRING, AtomicType.STRING);

    private TextMaps() {}

    @SqlFunction(
            names = "str_to_map",
            takes = "string, string?, string?",
            returns = "map<string,string>",
            description = "Splits text into entries, and each into a key and a value. The delimiters are regular"
                    + " expressions, by default ',' and ':'.",
            example = "str_to_map('a:1,b') => {\"a\":\"1\",\"b\":null}")
    public static Expression strToMap(Arguments call) {
        List<Expression> arguments = List.of(
                call.get(0),
                call.size() > 1 ? call.get(1) : Literal.of(","),
                call.size() > 2 ? call.get(2) : Literal.of(":"));
        return call.call(TYPE, Implementation.of(TextMaps.class, "split"), arguments);
    }

    @Scalar(canFail = true, returnsNull = true)
    public static void split(Value text, Value betweenEntries, Value afterKey, Value out) {
        if (text.isNull || betweenEntries.isNull || afterKey.isNull) {
            out.setNull();
            return;
        }
        if (!(out.state instanceof Splitter)) {
            out.state = new Splitter();
        }
        MapVector map = (MapVector) out.ownVector(TYPE);
        ((Splitter) out.state).split(text, betweenEntries, afterKey, map);
        map.appendMap(0);
        out.setNested(map, 0);
    }

    private static final class Splitter {
        private final Delimiter entries = new Delimiter();
        private final Delimiter keys = new Delimiter();
        private final MapKeys rules = new MapKeys();
        private final Value part = new Value();

        void split(Value text, Value betweenEntries, Value afterKey, MapVector map) {
            entries.become(betweenEntries);
            keys.become(afterKey);
            if (entries.plain && keys.plain) {
                splitBytes(text.bytes, text.offset, text.offset + text.length, map);
            } else {
                for (String entry : entries.split(text.string(), -1)) {
                    String[] sides = keys.split(entry, 2);
                    map.keys.append(part.setString(sides[0]));
                    map.values.append(sides.length > 1 ? part.setString(sides[1]) : part.setNull());
                }
            }
            rules.check(map.keys);
        }

        private void splitBytes(byte[] bytes, int from, int end, MapVector map) {
            for (int start = from; start <= end; ) {
                int entryEnd = entries.find(bytes, start, end);
                int keyEnd = keys.find(bytes, start, entryEnd);
                int valueStart = keyEnd + keys.text.length;
                map.keys.append(part.setBytes(bytes, start, keyEnd - start));
                map.values.append(
                        keyEnd == entryEnd ? part.setNull() : part.setBytes(bytes, valueStart, entryEnd - valueStart));
                start = entryEnd + entries.text.length;
            }
        }
    }

    /** A regular expression that is compiled again only when it changes. */
    private static final class Delimiter {
        private static final Pattern SPECIAL = Pattern.compile("[\\\\^$.|?*+()\\[\\]{}]");

        private final Value text = new Value();
        private Pattern pattern = Pattern.compile("");
        private boolean plain;

        void become(Value written) {
            if (Ordering.compare(Layout.BYTES, text, written) != 0) {
                String expression = written.string();
                try {
                    pattern = Pattern.compile(expression);
                } catch (PatternSyntaxException e) {
                    throw new SinterException(
                            "22023", "'" + expression + "' is not a regular expression: " + e.getDescription(), e);
                }
                plain = !expression.isEmpty() && !SPECIAL.matcher(expression).find();
                text.copyFrom(written, Layout.BYTES);
            }
        }

        /** Where a plain delimiter next occurs, or {@code end}. */
        int find(byte[] bytes, int from, int end) {
            for (int at = from; at + text.length <= end; at++) {
                if (bytes[at] == text.bytes[0] && Ordering.equal(bytes, at, text.length, text.bytes, 0, text.length)) {
                    return at;
                }
            }
            return end;
        }

        /** An empty delimiter falls between characters, and not after the last. */
        String[] split(String whole, int limit) {
            if (text.length > 0 || whole.isEmpty()) {
                return pattern.split(whole, limit);
            }
            int characters = whole.codePointCount(0, whole.length());
            String[] parts = new String[limit < 0 ? characters : Math.min(limit, characters)];
            for (int i = 0, at = 0; i < parts.length; i++) {
                int end = i == parts.length - 1 ? whole.length() : whole.offsetByCodePoints(at, 1);
                parts[i] = whole.substring(at, end);
                at = end;
            }
            return parts;
        }
    }
}
