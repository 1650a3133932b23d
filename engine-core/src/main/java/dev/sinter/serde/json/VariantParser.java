package dev.sinter.serde.json;

import static dev.sinter.serde.json.JsonScanner.DECLINED;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.sinter.SinterException;
import dev.sinter.types.DecimalType;
import dev.sinter.variant.binary.VariantBuilder;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * Makes variants of JSON, for one worker. A number is a bigint if it is whole and fits, else a decimal if it has no
 * exponent and fits, else a double. Each result is valid until the next.
 */
public final class VariantParser {
    private static final int SHOWN_BYTES = 100;

    /** Apart, since only unusual text needs it. */
    private static final class Standard {
        static final JsonFactory FACTORY = JsonText.builder().build();
    }

    private final VariantBuilder builder;
    private final Value held;
    private final Value result;
    private final JsonScanner own = new JsonScanner();

    /** What was wrong with the last text, or null. */
    private @Nullable String fault;

    /** Its memory counts against the query of {@code caller}. */
    public VariantParser(Value caller) {
        builder = new VariantBuilder(caller);
        held = caller.sibling();
        result = caller.sibling();
    }

    /** The first value of standard JSON text, or null if it is malformed; {@link #failure} then says why. */
    public @Nullable Value parse(byte[] json, int offset, int length) {
        int start = own.load(json, offset, length);
        int end = start < 0 ? DECLINED : scan(own, start, 0);
        if (end >= 0 && own.blank(end) == length) {
            return result;
        }
        try (JsonParser parser =
                Standard.FACTORY.createParser(new String(json, offset, length, StandardCharsets.UTF_8))) {
            fault = "it holds no value";
            return parser.nextToken() == null ? null : read(parser);
        } catch (StreamConstraintsException e) {
            fault = "it may be nested " + JsonText.MAX_DEPTH + " levels deep, and its numbers may have "
                    + JsonText.MAX_NUMBER_LENGTH + " digits";
        } catch (JsonProcessingException e) {
            fault = "it is malformed"
                    + (e.getLocation() == null
                            ? ""
                            : " near character " + e.getLocation().getCharOffset());
        } catch (IOException e) {
            throw SinterException.from(e);
        }
        return null;
    }

    /** The error for the text that {@link #parse} has just refused. */
    public SinterException failure(byte[] json, int offset, int length) {
        String shown = new String(json, offset, Math.min(length, SHOWN_BYTES), StandardCharsets.UTF_8);
        return new SinterException(
                        "22023",
                        "Cannot parse '" + shown + (length > SHOWN_BYTES ? "..." : "") + "' as JSON: " + fault
                                + ". try_parse_json gives NULL instead")
                .named("MALFORMED_RECORD_IN_PARSING.WITHOUT_SUGGESTION");
    }

    /** Builds the {@link #scanned} variant of the value at a position, and returns its end; or declines. */
    public int scan(JsonScanner scanner, int start, int depth) {
        builder.start();
        int end = value(scanner, start, depth);
        if (end >= 0) {
            builder.finish(result);
        }
        return end;
    }

    public Value scanned() {
        return result;
    }

    private int value(JsonScanner scanner, int start, int depth) {
        int first = scanner.bytes[start];
        if (first == '{' || first == '[') {
            return depth >= JsonScanner.MAX_DEPTH ? DECLINED : container(scanner, start, depth + 1);
        }
        int end = first == '"' ? scanner.string(start) : first <= '9' ? scanner.number(start) : scanner.word(start);
        if (end < 0) {
            return end;
        } else if (first == '"') {
            builder.addString(scanner.characters(start, end));
        } else if (first <= '9') {
            number(scanner, start, end);
        } else if (first == 'n') {
            builder.addNull();
        } else {
            builder.addBoolean(first == 't');
        }
        return end;
    }

    private int container(JsonScanner scanner, int start, int depth) {
        char closer = scanner.bytes[start] == '{' ? '}' : ']';
        builder.open();
        int at = scanner.firstItem(start, closer);
        while (JsonScanner.hasItem(at)) {
            if (closer == ']') {
                builder.element();
            } else if ((at = scanner.key(at)) < 0) {
                return DECLINED;
            } else {
                builder.key(scanner.keyCharacters());
            }
            at = scanner.nextItem(value(scanner, at, depth), closer);
        }
        if (at == DECLINED || (closer == '}' && !builder.closeObject())) {
            return DECLINED;
        }
        if (closer == ']') {
            builder.closeArray();
        }
        return JsonScanner.end(at);
    }

    private void number(JsonScanner number, int from, int to) {
        long signed = number.negative ? -number.digits : number.digits;
        if (number.hasExponent || number.scale > DecimalType.MAX_PRECISION) {
            builder.addDouble(number.toDouble(from, to));
        } else if (number.digits < 0) {
            addDigits(new BigDecimal(number.ascii(from, to)));
        } else if (number.scale == 0) {
            builder.addLong(signed);
        } else {
            builder.addDecimal(signed >> 63, signed, number.scale);
        }
    }

    private void addDigits(BigDecimal number) {
        if (number.scale() > DecimalType.MAX_PRECISION || number.precision() > DecimalType.MAX_PRECISION) {
            builder.addDouble(Double.parseDouble(number.toString()));
        } else if (number.scale() == 0 && number.unscaledValue().bitLength() < Long.SIZE) {
            builder.addLong(number.longValue());
        } else {
            held.setUnscaled(number.unscaledValue());
            builder.addDecimal(held.high, held.low, number.scale());
        }
    }

    /** Consumes the value at the parser. Null if a variant cannot hold it, as when a key repeats. */
    public @Nullable Value read(JsonParser parser) throws IOException {
        fault = null;
        builder.start();
        add(parser);
        return fault == null ? builder.finish(result) : null;
    }

    private void add(JsonParser parser) throws IOException {
        switch (parser.currentToken()) {
            case START_OBJECT -> {
                builder.open();
                while (parser.nextToken() != JsonToken.END_OBJECT) {
                    builder.key(characters(parser));
                    parser.nextToken();
                    add(parser);
                }
                if (!builder.closeObject()) {
                    fault = "an object has a key twice";
                }
            }
            case START_ARRAY -> {
                builder.open();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    builder.element();
                    add(parser);
                }
                builder.closeArray();
            }
            case VALUE_STRING -> builder.addString(characters(parser));
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> {
                String text = parser.getText();
                if (text.chars().allMatch(character -> character <= '9')) {
                    addDigits(new BigDecimal(text));
                } else {
                    builder.addDouble(parser.getDoubleValue());
                }
            }
            case VALUE_TRUE, VALUE_FALSE -> builder.addBoolean(parser.getBooleanValue());
            default -> builder.addNull();
        }
    }

    private Value characters(JsonParser parser) throws IOException {
        char[] text = parser.getTextCharacters();
        int end = parser.getTextOffset() + parser.getTextLength();
        for (int at = parser.getTextOffset(); at < end; ) {
            int point = Character.codePointAt(text, at, end);
            if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
                fault = "a string has half of a surrogate pair";
            }
            at += Character.charCount(point);
        }
        return JsonStrings.utf8(parser, held);
    }
}
