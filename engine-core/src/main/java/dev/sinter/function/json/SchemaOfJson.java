package dev.sinter.function.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.sinter.SinterException;
import dev.sinter.context.TreeLimits;
import dev.sinter.serde.FormatOptions;
import dev.sinter.serde.json.InferenceRules;
import dev.sinter.serde.json.InferredType;
import dev.sinter.serde.json.JsonInference;
import dev.sinter.serde.json.JsonStrings;
import dev.sinter.serde.json.JsonText;
import dev.sinter.types.DataType;
import dev.sinter.vector.Value;
import java.io.IOException;

/** Infers the type of one JSON text. */
final class SchemaOfJson implements JsonInference.Source {
    private final Value text = new Value();

    private SchemaOfJson() {}

    static DataType infer(Value json, FormatOptions options) {
        InferenceRules rules = new InferenceRules(
                InferenceRules.Style.FUNCTION,
                options.flag("primitivesAsString", false),
                options.flag("prefersDecimal", false),
                options.flag("inferTimestamp", false),
                options.flag("dropFieldIfAllNull", false),
                options);
        InferredType root = new InferredType("");
        try (JsonParser parser = JsonText.factory(options).createParser(json.bytes, json.offset, json.length)) {
            if (parser.nextToken() != null) {
                new JsonInference(rules, new SchemaOfJson()).add(root, parser.currentToken(), parser);
            }
        } catch (IOException e) {
            JsonText.requireWithinLimits(e);
            String reason = e instanceof JsonProcessingException syntax ? syntax.getOriginalMessage() : e.getMessage();
            throw new SinterException("22032", "The text is not JSON: " + reason, e);
        }
        return root.rootType(rules);
    }

    @Override
    public boolean isEmpty(JsonParser parser) throws IOException {
        return parser.getTextLength() == 0;
    }

    @Override
    public Value text(JsonParser parser) throws IOException {
        return JsonStrings.utf8(parser, text);
    }

    @Override
    public void addField(int siblings, JsonParser parser) {
        TreeLimits.checkColumns(siblings + 1);
    }
}
