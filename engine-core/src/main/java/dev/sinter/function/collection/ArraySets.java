package dev.sinter.function.collection;

import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.FloatVector;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.util.List;

/** Arrays as sets, by hashing. Results keep the order of first appearance; NaN equals itself, and -0.0 becomes 0.0. */
public final class ArraySets {
    public static final String NAMES = "array_distinct array_union array_intersect array_except arrays_overlap";

    private ArraySets() {}

    @SqlFunction(
            names = "array_distinct",
            takes = "array",
            returns = "the array's type",
            description = "The array without repeated elements.",
            example = "array_distinct(array(1, 2, NULL, 1, NULL)) => [1,2,null]")
    public static Expression arrayDistinct(Arguments call) {
        Elements.comparable(call, call.type(0));
        return call.call(call.type(0), method("distinct"));
    }

    @Scalar(nulls = "$0")
    public static void distinct(ColumnVector array, int row, Value out) {
        ElementSet seen = ElementSet.of(out, 0, Elements.begin(array.type, out), Elements.count(array, row));
        appendAbsent(array, row, seen);
        finish(out);
    }

    @SqlFunction(
            names = "array_union",
            takes = "any, any",
            returns = "an array",
            description = "The elements that are in either array, each once.",
            example = "array_union(array(1, 2, 2), array(3, 1)) => [1,2,3]")
    public static Expression arrayUnion(Arguments call) {
        List<Expression> arrays = alike(call);
        return call.call(arrays.get(0).type(), method("union"), arrays);
    }

    @Scalar(nulls = "$all")
    public static void union(ColumnVector left, int leftRow, ColumnVector right, int rightRow, Value out) {
        long most = (long) Elements.count(left, leftRow) + Elements.count(right, rightRow);
        ElementSet seen = ElementSet.of(out, 0, Elements.begin(left.type, out), most);
        appendAbsent(left, leftRow, seen);
        appendAbsent(right, rightRow, seen);
        finish(out);
    }

    @SqlFunction(
            names = "array_intersect",
            takes = "any, any",
            returns = "an array",
            description = "The elements that are in both arrays, each once.",
            example = "array_intersect(array(1, 2, 2), array(2, 3)) => [2]")
    public static Expression arrayIntersect(Arguments call) {
        List<Expression> arrays = alike(call);
        return call.call(arrays.get(0).type(), method("sift", true).withNulls("of($0.element & $1.element)"), arrays);
    }

    @SqlFunction(
            names = "array_except",
            takes = "any, any",
            returns = "an array",
            description = "The elements of the first array that are not in the second, each once.",
            example = "array_except(array(1, 1, 2), array(2, 3)) => [1]")
    public static Expression arrayExcept(Arguments call) {
        List<Expression> arrays = alike(call);
        return call.call(arrays.get(0).type(), method("sift", false), arrays);
    }

    @Scalar(nulls = "$0")
    public static void sift(
            ColumnVector left, int leftRow, ColumnVector right, int rightRow, boolean keepShared, Value out) {
        ElementSet others = ElementSet.ofArray(out, right, rightRow);
        ElementSet seen = ElementSet.of(out, 1, Elements.begin(left.type, out), Elements.count(left, leftRow));
        ColumnVector elements = Elements.of(left);
        for (int i = Elements.start(left, leftRow); i < Elements.end(left, leftRow); i++) {
            if ((others.find(elements, i) >= 0) == keepShared) {
                seen.appendIfAbsent(elements, i);
            }
        }
        finish(out);
    }

    @SqlFunction(
            names = "arrays_overlap",
            takes = "any, any",
            returns = "boolean",
            description = "Whether the arrays share an element. If they do not, neither is empty and one holds a NULL,"
                    + " the result is NULL.",
            example = "arrays_overlap(array(1, 2), array(2, 3)) => true")
    public static Expression arraysOverlap(Arguments call) {
        return call.call(AtomicType.BOOLEAN, method("overlap"), alike(call));
    }

    @Scalar(returnsNull = true, nulls = "$all.element")
    public static boolean overlap(ColumnVector left, int leftRow, ColumnVector right, int rightRow, Value out) {
        ElementSet others = ElementSet.ofArray(out, right, rightRow);
        ColumnVector elements = Elements.of(left);
        for (int i = Elements.start(left, leftRow); i < Elements.end(left, leftRow); i++) {
            if (!elements.isNull(i) && others.find(elements, i) >= 0) {
                return true;
            }
        }
        out.isNull = Elements.count(left, leftRow) > 0
                && Elements.count(right, rightRow) > 0
                && (holdsNull(left, leftRow) || holdsNull(right, rightRow));
        return false;
    }

    /** For each wanted key, the value at that key's index, or NULL if it is not among the keys. */
    @Scalar(nulls = "$2 | of(null)")
    public static void lookUp(
            ColumnVector wanted,
            int wantedRow,
            ColumnVector keys,
            int keysRow,
            ColumnVector values,
            int valuesRow,
            Value out) {
        ElementSet known = ElementSet.ofArray(out, keys, keysRow);
        ColumnVector result = Elements.begin(values.type, out);
        int shift = Elements.start(values, valuesRow) - Elements.start(keys, keysRow);
        for (int i = Elements.start(wanted, wantedRow); i < Elements.end(wanted, wantedRow); i++) {
            int found = known.find(Elements.of(wanted), i);
            if (found < 0) {
                result.appendNull();
            } else {
                result.appendRange(Elements.of(values), found + shift, 1);
            }
        }
        Elements.finish(out);
    }

    private static boolean holdsNull(ColumnVector array, int row) {
        for (int i = Elements.start(array, row); i < Elements.end(array, row); i++) {
            if (Elements.of(array).isNull(i)) {
                return true;
            }
        }
        return false;
    }

    private static void appendAbsent(ColumnVector array, int row, ElementSet seen) {
        for (int i = Elements.start(array, row); i < Elements.end(array, row); i++) {
            seen.appendIfAbsent(Elements.of(array), i);
        }
    }

    private static void finish(Value out) {
        dropSignOfZeros(Elements.of(out.vector));
        Elements.finish(out);
    }

    private static void dropSignOfZeros(ColumnVector result) {
        if (result instanceof DoubleVector doubles) {
            for (int i = 0; i < result.size; i++) {
                doubles.values[i] += 0.0;
            }
        } else if (result instanceof FloatVector floats) {
            for (int i = 0; i < result.size; i++) {
                floats.values[i] += 0.0f;
            }
        } else if (result instanceof ArrayVector arrays) {
            dropSignOfZeros(arrays.elements);
        } else if (result instanceof StructVector structs) {
            for (ColumnVector field : structs.fields) {
                dropSignOfZeros(field);
            }
        }
    }

    private static List<Expression> alike(Arguments call) {
        DataType element = Elements.commonType(call, Elements.typeOf(call, 0), Elements.typeOf(call, 1));
        DataType type = new ArrayType(Elements.comparable(call, element));
        return List.of(call.cast(0, type), call.cast(1, type));
    }

    static Implementation method(String name, Object... prepared) {
        return Implementation.of(ArraySets.class, name, prepared);
    }
}
