package dev.sinter.function.collection;

import dev.sinter.SinterException;
import dev.sinter.coercion.Coercion;
import dev.sinter.function.Arguments;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;

/** What the array functions share: reading an array argument, building a result, and agreeing on an element type. */
final class Elements {
    /** The most elements that a function makes out of a number, so that a wrong number does not fill the heap. */
    static final int MAX_GENERATED = 50_000_000;

    private Elements() {}

    /** The vector that holds the elements of these arrays. */
    static ColumnVector of(ColumnVector arrays) {
        return ((ArrayVector) arrays).elements;
    }

    static int start(ColumnVector arrays, int row) {
        return ((ArrayVector) arrays).starts[row];
    }

    static int count(ColumnVector arrays, int row) {
        return ((ArrayVector) arrays).lengths[row];
    }

    static int end(ColumnVector arrays, int row) {
        return start(arrays, row) + count(arrays, row);
    }

    /** Starts an array in a holder, and returns the vector to append its elements to. */
    static ColumnVector begin(DataType arrayType, Value out) {
        return of(out.setNested(out.ownVector(arrayType), 0).vector);
    }

    /** Ends the array that {@link #begin} started. */
    static void finish(Value out) {
        ((ArrayVector) out.vector).appendArray(0);
    }

    /** The length of an array that is about to be made, if it is within the limit. */
    static int checkedLength(long length) {
        if (length < 0 || length > MAX_GENERATED) {
            throw new SinterException("54000", "The array would have more than " + MAX_GENERATED + " elements");
        }
        return (int) length;
    }

    /** The element type of an argument that must be an array, which a bare NULL is not. */
    static DataType typeOf(Arguments call, int index) {
        if (call.type(index) instanceof ArrayType array) {
            return array.element();
        }
        throw call.mismatch("argument " + (index + 1) + " must be an array");
    }

    /** The type in which elements and another value meet. Text does not become a number for it. */
    static DataType commonType(Arguments call, DataType left, DataType right) {
        DataType common = Coercion.commonTypeApartFromText(left, right, call.dialect());
        if (common == null || parsesText(left, common) || parsesText(right, common)) {
            throw call.mismatch(left.sql() + " and " + right.sql() + " have no type in common")
                    .named("DATATYPE_MISMATCH.ARRAY_FUNCTION_DIFF_TYPES");
        }
        boolean single =
                (left == AtomicType.FLOAT && right.isIntegral()) || (right == AtomicType.FLOAT && left.isIntegral());
        return single ? AtomicType.FLOAT : common;
    }

    /** The type itself, if its values can be compared. */
    static DataType comparable(Arguments call, DataType type) {
        if (!type.isOrderable()) {
            throw call.mismatch("values of " + type.sql() + " cannot be compared");
        }
        return type;
    }

    private static boolean parsesText(DataType from, DataType to) {
        for (int i = 0; i < from.children().size(); i++) {
            if (parsesText(from.children().get(i), to.children().get(i))) {
                return true;
            }
        }
        return from == AtomicType.STRING && to != AtomicType.STRING;
    }
}
