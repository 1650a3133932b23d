package dev.sinter.encoding;

import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.Value;
import org.jspecify.annotations.Nullable;

/** A codec whose values have parts, which go straight into the child vectors. */
abstract class NestedCodec extends Codec {
    NestedCodec(DataType type, Class<?> javaClass, String place) {
        super(type, javaClass, place);
    }

    abstract void appendParts(Object object, ColumnVector[] children, Value scratch);

    @Override
    public final void write(@Nullable Object object, Value out) {
        if (object == null) {
            out.setNull();
        } else {
            ColumnVector vector = out.ownVector(type());
            append(object, vector, out);
            out.setNested(vector, 0);
        }
    }

    @Override
    final void append(@Nullable Object object, ColumnVector vector, Value scratch) {
        if (object == null) {
            vector.appendNull();
        } else {
            NestedVector nested = (NestedVector) vector;
            int start = nested.children.length == 0 ? 0 : nested.children[0].size;
            appendParts(object, nested.children, scratch);
            nested.appendSince(start);
        }
    }
}
