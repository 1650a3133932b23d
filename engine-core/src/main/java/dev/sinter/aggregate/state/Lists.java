package dev.sinter.aggregate.state;

import dev.sinter.expression.Literal;
import dev.sinter.types.ArrayType;
import dev.sinter.types.DataType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;

/** Moves the values of a state into and out of an array column. */
final class Lists {
    /** What a state's own objects take, apart from the contents of their arrays. */
    static final int OVERHEAD = 128;

    private static final int MANY_VALUES = 1 << 18;

    private Lists() {}

    /**
     * The bytes to count for arrays that hold so many values. Large ones that the next value will double count double
     * already, so that workers which grow at the same moment are refused before they allocate.
     */
    static long counted(long bytes, int values) {
        return values >= MANY_VALUES && Integer.bitCount(values) == 1 ? 2 * bytes : bytes;
    }

    /** Appends all values as one array. */
    static void write(ColumnVector values, ColumnVector column) {
        ArrayVector arrays = (ArrayVector) column;
        int start = arrays.elements.size;
        arrays.elements.appendRange(values, 0, values.size);
        arrays.appendArray(start);
    }

    /** Appends an array's elements. */
    static void read(Value array, ColumnVector values) {
        values.appendRange(elements(array), start(array), length(array));
    }

    static ColumnVector elements(Value array) {
        return ((ArrayVector) array.vector).elements;
    }

    static int start(Value array) {
        return ((ArrayVector) array.vector).starts[array.position];
    }

    static int length(Value array) {
        return ((ArrayVector) array.vector).lengths[array.position];
    }

    static List<DataType> typesOf(List<DataType> elements) {
        List<DataType> arrays = new ArrayList<>();
        for (DataType element : elements) {
            arrays.add(new ArrayType(element));
        }
        return arrays;
    }

    static Literal empty(DataType type) {
        ArrayVector arrays = (ArrayVector) ColumnVector.of(type, 1);
        arrays.appendArray(0);
        return new Literal(arrays.read(0, new Value()), type);
    }
}
