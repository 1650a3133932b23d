package dev.sinter.function.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sinter.serde.json.JsonBuffer;
import dev.sinter.serde.json.JsonText;
import dev.sinter.vector.Value;
import dev.sinter.vector.ValueLimits;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A path such as {@code $.store.book[*].title}, and Spark's rules for what it selects. */
public final class JsonPath {
    /** Selects nothing, as a path that cannot be read does. */
    private static final JsonPath NOTHING = new JsonPath("", null);

    private static final Pattern STEP =
            Pattern.compile("\\s*+(?:\\.\\s*+([^.\\[]++)|\\['\\s*+([^']++)']|\\[\\s*+(\\*|\\d{1,18})\\s*+])");
    static final long EVERY = -1;

    /** A member's name, or else an element's index, which may be {@link #EVERY}. */
    static final class Step {
        final @Nullable String name;
        final byte[] encodedName;
        final long index;

        Step(@Nullable String name, long index) {
            this.name = name;
            this.index = index;
            encodedName = name == null ? new byte[0] : name.getBytes(StandardCharsets.UTF_8);
        }

        boolean isWildcard() {
            return name == null && index == EVERY;
        }
    }

    /** How a selected value is written. */
    enum Style {
        /** Alone, so that a string needs no quotes. */
        RAW,
        QUOTED,
        /** An array is replaced by its elements. */
        FLATTENED
    }

    private final String text;
    private final Step @Nullable [] steps;

    private JsonPath(String text, Step @Nullable [] steps) {
        this.text = text;
        this.steps = steps;
    }

    static JsonPath of(String written) {
        ValueLimits.checkSyntax("A JSON path", written);
        String text = written.stripLeading();
        if (!text.startsWith("$")) {
            return NOTHING;
        }
        List<Step> steps = new ArrayList<>();
        Matcher step = STEP.matcher(text);
        int end = text.stripTrailing().length();
        for (int at = 1; at < end; at = step.end()) {
            if (!step.region(at, text.length()).lookingAt()) {
                return NOTHING;
            }
            String name = step.group(1) != null ? step.group(1) : step.group(2);
            if ("*".equals(name)) {
                // Spark reads a wildcard over an object's members, but never matches it.
                return NOTHING;
            }
            steps.add(
                    new Step(name, name != null || step.group(3).equals("*") ? EVERY : Long.parseLong(step.group(3))));
        }
        return new JsonPath(text, steps.toArray(new Step[0]));
    }

    /** Puts the text of what the path selects into a holder, or NULL. */
    void select(byte[] json, int offset, int length, QuickWalk quick, JsonBuffer buffer, Value out) {
        if (steps == null || !quick.select(json, offset, length, steps, out)) {
            selectByParser(json, offset, length, buffer, out);
        }
    }

    private void selectByParser(byte[] json, int offset, int length, JsonBuffer buffer, Value out) {
        boolean found = false;
        if (steps != null) {
            try (JsonParser parser = JsonText.LENIENT.createParser(json, offset, length);
                    JsonGenerator generator = buffer.start(JsonText.LENIENT)) {
                found = parser.nextToken() != null
                        && new Walk(parser, List.of(steps), buffer).value(generator, Style.RAW, 0);
            } catch (IOException e) {
                JsonText.requireWithinLimits(e);
                found = false;
            }
        }
        buffer.pointTo(out).isNull = !found;
    }

    /** Each method consumes the value at the parser, and returns whether it wrote any of it. */
    private record Walk(JsonParser parser, List<Step> steps, JsonBuffer result) {
        boolean value(JsonGenerator out, Style style, int next) throws IOException {
            JsonToken token = parser.currentToken();
            if (next == steps.size()) {
                if (token == JsonToken.START_ARRAY && style == Style.FLATTENED) {
                    return elements(out, style, next) > 0;
                }
                if (token == JsonToken.VALUE_STRING && style == Style.RAW) {
                    result.writeCharacters(parser);
                } else {
                    out.copyCurrentStructure(parser);
                }
                return true;
            }
            Step step = steps.get(next);
            if (token == JsonToken.START_OBJECT && step.name != null) {
                return member(step.name, out, style, next + 1);
            }
            if (token == JsonToken.START_ARRAY && step.name == null) {
                return step.index == EVERY
                        ? every(out, style, next + 1)
                        : element(step.index, out, isWildcard(next + 1) ? Style.QUOTED : style, next + 1);
            }
            parser.skipChildren();
            return false;
        }

        private boolean member(String name, JsonGenerator out, Style style, int next) throws IOException {
            boolean found = false;
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                boolean wanted = !found && name.equals(parser.currentName());
                if (parser.nextToken() != JsonToken.VALUE_NULL && wanted) {
                    found = value(out, style, next);
                } else {
                    parser.skipChildren();
                }
            }
            return found;
        }

        private boolean element(long index, JsonGenerator out, Style style, int next) throws IOException {
            boolean found = false;
            for (long i = 0; parser.nextToken() != JsonToken.END_ARRAY; i++) {
                if (i == index) {
                    found = value(out, style, next);
                } else {
                    parser.skipChildren();
                }
            }
            return found;
        }

        private boolean every(JsonGenerator out, Style style, int next) throws IOException {
            if (isWildcard(next) || style == Style.QUOTED) {
                out.writeStartArray();
                int found = isWildcard(next) ? elements(out, Style.FLATTENED, next + 1) : elements(out, style, next);
                out.writeEndArray();
                return found > 0;
            }
            // A single match stands without brackets, so nothing can be written until they are counted.
            StringWriter matches = new StringWriter();
            int found;
            try (JsonGenerator held = JsonText.LENIENT.createGenerator(matches)) {
                held.writeStartArray();
                found = elements(held, style == Style.RAW ? Style.QUOTED : style, next);
                held.writeEndArray();
            }
            String array = matches.toString();
            if (found > 0) {
                out.writeRawValue(found > 1 ? array : array.substring(1, array.length() - 1));
            }
            return found > 0;
        }

        private int elements(JsonGenerator out, Style style, int next) throws IOException {
            int found = 0;
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                found += value(out, style, next) ? 1 : 0;
            }
            return found;
        }

        private boolean isWildcard(int position) {
            return position < steps.size() && steps.get(position).isWildcard();
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof JsonPath that && text.equals(that.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }
}
