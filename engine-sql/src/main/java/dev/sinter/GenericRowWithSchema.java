package dev.sinter;

import dev.sinter.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A row whose values can be read by name, as a struct's can.
 *
 * <pre>{@code
 * Row row = new GenericRowWithSchema(new Object[] {1, "Oslo"}, StructType.fromDDL("id INT, city STRING"));
 * }</pre>
 */
@SuppressWarnings("serial")
public final class GenericRowWithSchema extends GenericRow {
    /** Copies the array, which must have a value for each field. */
    public GenericRowWithSchema(@Nullable Object[] values, StructType schema) {
        super(schema.toSchema(), values);
        if (values.length != schema.size()) {
            throw new SinterException("42802", "There are " + values.length + " values for " + schema.sql());
        }
    }
}
