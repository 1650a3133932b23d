package dev.sinter;

import dev.sinter.encoding.Encoding;
import dev.sinter.encoding.ObjectReader;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.result.RowCursor;
import dev.sinter.vector.Value;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** The encoder of a class, or of rows with a given schema. */
final class ObjectEncoder<T> extends Encoder<T> {
    private final Class<T> type;
    private final Encoding encoding;

    ObjectEncoder(Class<T> type, Encoding encoding) {
        this.type = type;
        this.encoding = encoding;
    }

    @Override
    Class<T> type() {
        return type;
    }

    @Override
    Encoding encoding() {
        return encoding;
    }

    @Override
    @SuppressWarnings("NullAway") // A dataset of scalars holds null for NULL.
    Supplier<T> reader(RowCursor cursor) {
        ObjectReader reader =
                encodingFor(cursor.javaTime()).reader(cursor.schema().fields(), cursor.zone());
        IntFunction<Value> row = cursor::value;
        return () -> type.cast(reader.read(row));
    }

    @Override
    Encoder<T> withColumnsOf(LogicalPlan analyzed, boolean javaTime) {
        return javaTime ? this : new ObjectEncoder<>(type, encodingFor(false));
    }

    /** Only a row leaves the classes of its dates to the session. */
    private Encoding encodingFor(boolean javaTime) {
        return javaTime || type != Row.class
                ? encoding
                : Encoders.row(schema(), false).encoding();
    }
}
