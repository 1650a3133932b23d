package dev.sinter.function.document;

import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.List;

/** Stands in for the grammar, which this module lacks, so that the functions' examples run. It reads only plain fields. */
public final class FlatSchemaParser implements SchemaParser {
    @Override
    public DataType parse(String schema) {
        List<Field> fields = new ArrayList<>();
        for (String field : schema.split(", ", -1)) {
            String[] words = field.split(" ", -1);
            fields.add(new Field(words[0], AtomicType.valueOf(words[1])));
        }
        return new StructType(fields);
    }
}
