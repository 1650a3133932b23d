package dev.sinter.function.document;

import dev.sinter.SinterException;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.SchemaParser;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.List;

/** Stands in for the grammar, which this module lacks. It reads only plain fields. */
public final class FlatSchemaParser implements SchemaParser {
    @Override
    public DataType parse(String schema) {
        List<Field> fields = new ArrayList<>();
        for (String field : schema.split(", ", -1)) {
            String[] words = field.split(" ", -1);
            if (words.length != 2) {
                throw new SinterException("42601", "Not a name and a type: " + field);
            }
            fields.add(new Field(words[0], AtomicType.valueOf(words[1])));
        }
        return new StructType(fields);
    }

    @Override
    public List<String> keywords() {
        return List.of();
    }
}
