package dev.sinter.function.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sinter.serde.json.CompactText;
import dev.sinter.serde.json.JsonBuffer;
import dev.sinter.serde.json.JsonScanner;
import dev.sinter.serde.json.JsonText;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Picks several members out of a JSON object in one pass. */
public final class JsonTuple {
    private final JsonBuffer buffer = new JsonBuffer();
    private final Value text = new Value();
    private final JsonScanner scanner = new JsonScanner();
    private final CompactText compact = new CompactText(scanner, true);
    private final Value[] found;

    /** The names of the last row, as bytes and decoded, which seldom change. */
    private final Value[] encodedNames;

    private final @Nullable String[] names;

    /** The names encoded again, which makes them well-formed. */
    private final byte[][] keys;

    private JsonTuple(int count) {
        keys = new byte[count][0];
        found = Value.row(count);
        encodedNames = Value.row(count);
        names = new String[count];
    }

    /** From the JSON text and the names, an array of one struct. Its fields are all NULL if the text is malformed. */
    @Scalar(canFail = true)
    public static void members(Value[] arguments, DataType type, Value out) {
        if (out.state == null) {
            out.state = new JsonTuple(arguments.length - 1);
        }
        JsonTuple tuple = (JsonTuple) out.state;
        tuple.readNames(arguments);
        boolean valid = !arguments[0].isNull && (tuple.findQuickly(arguments[0]) || tuple.find(arguments[0]));

        ArrayVector array = (ArrayVector) out.ownVector(type);
        StructVector row = (StructVector) array.elements;
        for (int i = 0; i < row.fields.length; i++) {
            row.fields[i].append(valid ? tuple.found[i] : tuple.found[i].setNull());
        }
        row.appendStruct();
        array.appendArray(0);
        out.setNested(array, 0);
    }

    private void readNames(Value[] arguments) {
        for (int i = 0; i < names.length; i++) {
            Value name = arguments[i + 1];
            if (name.isNull) {
                names[i] = null;
            } else if (names[i] == null || !isSame(name, encodedNames[i])) {
                String decoded = encodedNames[i].copyFrom(name, Layout.BYTES).string();
                names[i] = decoded;
                keys[i] = decoded.getBytes(StandardCharsets.UTF_8);
            }
        }
    }

    private static boolean isSame(Value name, Value known) {
        return name.length == known.length
                && JsonScanner.holds(name.bytes, name.offset, known.bytes, known.offset, name.length);
    }

    private void forget() {
        for (Value member : found) {
            member.setNull();
        }
    }

    /** False if the text is left to the parser. */
    private boolean findQuickly(Value json) {
        forget();
        int at = scanner.enter(scanner.load(json.bytes, json.offset, json.length), '{');
        while (JsonScanner.hasItem(at)) {
            at = scanner.key(at);
            at = at < 0 ? at : scanner.nextItem(member(at), '}');
        }
        return at != JsonScanner.DECLINED;
    }

    private int member(int start) {
        int first = 0;
        while (first < keys.length && (names[first] == null || !scanner.keyIs(keys[first], 0, keys[first].length))) {
            first++;
        }
        int end = scanner.value(start, 1);
        if (first == keys.length || end < 0 || scanner.bytes[start] == 'n') {
            return end;
        }
        Value value = compact.textOf(start, end);
        if (value == null) {
            return JsonScanner.DECLINED;
        }
        for (int i = first; i < keys.length; i++) {
            if (i == first && value.bytes == scanner.bytes) {
                found[i].setBytes(value.bytes, value.offset, value.length);
            } else if (names[i] != null && Arrays.equals(keys[i], keys[first])) {
                found[i].copyFrom(value, Layout.BYTES);
            }
        }
        return end;
    }

    private boolean find(Value json) {
        forget();
        try (JsonParser parser = JsonText.LENIENT.createParser(json.bytes, json.offset, json.length)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                return false;
            }
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                String name = parser.currentName();
                if (parser.nextToken() != JsonToken.VALUE_NULL) {
                    take(name, parser);
                }
            }
            return true;
        } catch (IOException e) {
            JsonText.requireWithinLimits(e);
            return false;
        }
    }

    private void take(String name, JsonParser parser) throws IOException {
        boolean taken = false;
        for (int i = 0; i < names.length; i++) {
            if (name.equals(names[i])) {
                found[i].copyFrom(taken ? text : buffer.takeText(parser, text), Layout.BYTES);
                taken = true;
            }
        }
        if (!taken) {
            parser.skipChildren();
        }
    }
}
