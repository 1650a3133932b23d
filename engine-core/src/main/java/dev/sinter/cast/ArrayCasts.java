package dev.sinter.cast;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Cast;
import dev.sinter.expression.Scalar;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import java.time.ZoneId;
import java.util.List;

/** The casts of arrays, which cast each element. */
public final class ArrayCasts {
    private static final byte[] NULL = {'n', 'u', 'l', 'l'};

    private ArrayCasts() {}

    @Scalar(canFail = true)
    public static void toArray(
            ColumnVector vector, int position, ArrayType from, ArrayType to, ZoneId zone, Value out) {
        ArrayVector arrays = (ArrayVector) vector;
        ElementCast cast = ElementCast.of(from.element(), to.element(), zone, out);
        ArrayVector result = (ArrayVector) out.ownVector(to);
        for (int i = 0; i < arrays.lengths[position]; i++) {
            result.elements.append(cast.apply(arrays.elements, arrays.starts[position] + i));
        }
        result.appendArray(0);
        out.setNested(result, 0);
    }

    /** Such as {@code [a, null, b]}. */
    @Scalar
    public static void toText(ColumnVector vector, int position, ArrayType from, ZoneId zone, Value out) {
        ArrayVector arrays = (ArrayVector) vector;
        ElementCast cast = ElementCast.of(from.element(), AtomicType.STRING, zone, out);
        byte[] text = out.buffer(2);
        text[0] = '[';
        int at = 1;
        for (int i = 0; i < arrays.lengths[position]; i++) {
            Value element = cast.apply(arrays.elements, arrays.starts[position] + i);
            int length = element.isNull ? NULL.length : element.length;
            text = out.buffer(at + 3L + length);
            if (i > 0) {
                text[at++] = ',';
                text[at++] = ' ';
            }
            System.arraycopy(
                    element.isNull ? NULL : element.bytes, element.isNull ? 0 : element.offset, text, at, length);
            at += length;
        }
        text[at] = ']';
        out.setBytes(text, 0, at + 1);
    }

    /** The cast of one element, with holders of its own, so each call site and worker keeps one. */
    private static final class ElementCast {
        private final Value[] row = Value.row(1);
        private final Evaluator evaluator;

        private ElementCast(DataType from, DataType to, ZoneId zone) {
            Attribute element = new Attribute("element", from);
            evaluator = new Interpreter(List.of(element)).bind(Cast.to(element, to, zone));
        }

        static ElementCast of(DataType from, DataType to, ZoneId zone, Value holder) {
            if (!(holder.state instanceof ElementCast)) {
                holder.state = new ElementCast(from, to, zone);
            }
            return (ElementCast) holder.state;
        }

        Value apply(ColumnVector elements, int index) {
            elements.read(index, row[0]);
            return evaluator.evaluate(row);
        }
    }
}
