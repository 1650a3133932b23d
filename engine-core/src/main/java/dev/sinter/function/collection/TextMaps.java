package dev.sinter.function.collection;

import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.function.regex.Regex;
import dev.sinter.function.regex.Search;
import dev.sinter.function.text.Utf8;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Layout;
import dev.sinter.types.MapType;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.Ordering;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.List;
import java.util.regex.Pattern;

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
        return call.call(
                TYPE, Implementation.of(TextMaps.class, "split", call.dialect().lastKeyWins()), arguments);
    }

    @Scalar(canFail = true, returnsNull = true, nulls = "$all | of(present, null)")
    public static void split(Value text, Value betweenEntries, Value afterKey, boolean lastWins, Value out) {
        if (text.isNull || betweenEntries.isNull || afterKey.isNull) {
            out.setNull();
            return;
        }
        if (!(out.state instanceof Splitter)) {
            out.state = new Splitter(out);
        }
        MapVector map = (MapVector) out.ownVector(TYPE);
        Splitter splitter = (Splitter) out.state;
        splitter.split(text, betweenEntries, afterKey, map);
        splitter.rules.close(map, lastWins);
        out.setNested(map, 0);
    }

    private static final class Splitter {
        private final Delimiter entries;
        private final Delimiter keys;
        private final MapKeys rules = new MapKeys();
        private final Value part = new Value();

        Splitter(Value caller) {
            entries = new Delimiter(caller);
            keys = new Delimiter(caller);
        }

        void split(Value text, Value betweenEntries, Value afterKey, MapVector map) {
            entries.become(betweenEntries);
            keys.become(afterKey);
            if (entries.plain && keys.plain) {
                splitBytes(text.bytes, text.offset, text.offset + text.length, map);
            } else {
                splitMatches(text.bytes, text.offset, text.offset + text.length, map);
            }
        }

        private void splitMatches(byte[] bytes, int from, int end, MapVector map) {
            int start = from;
            entries.open(bytes, from, end);
            while (entries.next()) {
                addEntry(bytes, start, entries.matchStart, map);
                start = entries.matchEnd;
            }
            addEntry(bytes, start, end, map);
        }

        private void addEntry(byte[] bytes, int from, int end, MapVector map) {
            keys.open(bytes, from, end);
            boolean paired = keys.next();
            map.keys.append(part.setBytes(bytes, from, (paired ? keys.matchStart : end) - from));
            map.values.append(paired ? part.setBytes(bytes, keys.matchEnd, end - keys.matchEnd) : part.setNull());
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
        private final Value caller;
        private Search search;
        private boolean plain;
        private byte[] source = {};
        private int first;
        private int last;
        private int matchStart;
        private int matchEnd;

        Delimiter(Value caller) {
            this.caller = caller;
            this.search = new Search(Pattern.compile(""), caller);
        }

        void become(Value written) {
            if (Ordering.compare(Layout.BYTES, text, written) != 0) {
                String expression = written.string();
                search = new Search(Regex.compile(expression), caller);
                plain = !expression.isEmpty() && !SPECIAL.matcher(expression).find();
                text.copyFrom(written, Layout.BYTES);
            }
        }

        /** Where a plain delimiter next occurs, or {@code end}. */
        int find(byte[] bytes, int from, int end) {
            for (int at = from; at + text.length <= end; at++) {
                caller.spend(text.length);
                if (bytes[at] == text.bytes[0] && Ordering.equal(bytes, at, text.length, text.bytes, 0, text.length)) {
                    return at;
                }
            }
            return end;
        }

        /** Starts to cut some text. */
        void open(byte[] bytes, int from, int end) {
            source = bytes;
            first = from;
            last = end;
            matchEnd = from;
            if (text.length > 0) {
                search.in(bytes, from, end - from);
            }
        }

        /** Moves to the next cut. An empty delimiter falls between characters, and no empty match counts at the start. */
        boolean next() {
            if (text.length == 0) {
                matchEnd = matchEnd < last ? Utf8.next(source, matchEnd, last) : last;
                matchStart = matchEnd;
                return matchEnd < last;
            }
            while (search.find()) {
                matchStart = search.start();
                matchEnd = search.end();
                if (matchEnd > first) {
                    return true;
                }
            }
            return false;
        }
    }
}
