package dev.sinter.files.parquet.column;

import dev.sinter.files.parquet.metadata.Corruption;
import dev.sinter.files.parquet.metadata.SchemaNode;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.StructVector;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Fills a vector of structs.
 *
 * @param around the repeated node nearest around the struct, or the root
 * @param fields one for each field of the vector, null where the file lacks it or the query does not read it
 * @param witness a field that is read only for its levels, with its vector, if the file has none of the others
 */
record StructAssembler(
        ValueShape shape,
        SchemaNode around,
        List<@Nullable Assembler> fields,
        @Nullable Witness witness) implements Assembler {
    /** A part whose values nobody asked for. */
    record Witness(Assembler assembler, ColumnVector vector) {}

    @Override
    public LeafCursor levels() {
        for (Assembler field : fields) {
            if (field != null) {
                return field.levels();
            }
        }
        return Objects.requireNonNull(witness).assembler.levels();
    }

    @Override
    public void read(int rows, ColumnVector out) {
        ColumnVector[] vectors = ((StructVector) out).fields;
        if (witness != null) {
            witness.vector.clear();
            witness.assembler.read(rows, witness.vector);
        }
        for (int i = 0; i < vectors.length; i++) {
            Assembler field = fields.get(i);
            if (field != null) {
                field.read(rows, vectors[i]);
            }
        }
        LeafCursor cursor = levels();
        out.ensureCapacity(cursor.levelCount);
        int slots = 0;
        for (int i = 0; i < cursor.levelCount; i++) {
            int level = cursor.definitions[i];
            if (cursor.repetitions[i] <= around.repetitionLevel() && level >= around.definitionLevel()) {
                if (level < shape.present()) {
                    out.writableNulls()[slots] = true;
                }
                slots++;
            }
        }
        out.size = slots;
        for (int i = 0; i < vectors.length; i++) {
            if (fields.get(i) == null) {
                ColumnReader.appendNulls(vectors[i], slots);
            }
            check(out, vectors[i]);
        }
    }

    private static void check(ColumnVector structs, ColumnVector field) {
        boolean agrees = field.size == structs.size;
        for (int i = 0; agrees && structs.nulls != null && i < structs.size; i++) {
            agrees = !structs.nulls[i] || field.isNull(i);
        }
        if (!agrees) {
            throw Corruption.of("the levels of a struct's fields contradict each other");
        }
    }
}
