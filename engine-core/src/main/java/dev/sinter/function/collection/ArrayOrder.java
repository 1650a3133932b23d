package dev.sinter.function.collection;

import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ElementSorter;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.List;

/** Functions that depend on the order of an array's elements, or change it. */
public final class ArrayOrder {
    public static final String NAMES = "array_min array_max sort_array reverse";

    private ArrayOrder() {}

    @SqlFunction(
            names = "array_min",
            takes = "array",
            returns = "the element type",
            description = "The least element that is not NULL.",
            example = "array_min(array(2, NULL, 1)) => 1")
    public static Expression arrayMin(Arguments call) {
        return call.call(Elements.comparable(call, Elements.typeOf(call, 0)), method("extreme", false));
    }

    @SqlFunction(
            names = "array_max",
            takes = "array",
            returns = "the element type",
            description = "The greatest element that is not NULL. NaN is greater than any number.",
            example = "array_max(array(2, NULL, 1)) => 2")
    public static Expression arrayMax(Arguments call) {
        return call.call(Elements.comparable(call, Elements.typeOf(call, 0)), method("extreme", true));
    }

    @Scalar(returnsNull = true, nulls = "$0.element | null")
    public static void extreme(ColumnVector array, int row, boolean greatest, Value out) {
        ColumnVector elements = Elements.of(array);
        int best = -1;
        for (int i = Elements.start(array, row); i < Elements.end(array, row); i++) {
            if (!elements.isNull(i) && (best < 0 || compare(elements, i, best, !greatest) < 0)) {
                best = i;
            }
        }
        if (best < 0) {
            out.setNull();
        } else {
            elements.read(best, out);
        }
    }

    @SqlFunction(
            names = "sort_array",
            takes = "array, any?",
            returns = "the array's type",
            description = "The array in ascending order with NULLs first, or if the second argument is false, in"
                    + " descending order with NULLs last.",
            example = "sort_array(array(2, NULL, 1)) => [null,1,2]")
    public static Expression sortArray(Arguments call) {
        if (call.size() == 2 && call.type(1) != AtomicType.BOOLEAN && call.type(1) != AtomicType.NULL) {
            throw call.mismatch("the order must be a boolean");
        }
        return sorted(call, call.size() == 2 ? call.cast(1, AtomicType.BOOLEAN) : Literal.TRUE, true);
    }

    /** The first argument in its elements' own order. */
    static Expression sorted(Arguments call, Expression ascending, boolean nullIsLeast) {
        Elements.comparable(call, call.type(0));
        return call.call(call.type(0), method("sort", nullIsLeast), List.of(call.get(0), ascending));
    }

    @Scalar(nulls = "$0")
    public static void sort(ColumnVector array, int row, boolean ascending, boolean nullIsLeast, Value out) {
        ColumnVector elements = Elements.of(array);
        if (!(out.state instanceof ElementSorter)) {
            out.state = new ElementSorter(out);
        }
        ElementSorter sorter = (ElementSorter) out.state;
        sorter.start(array, row);
        while (sorter.next()) {
            boolean leftNull = elements.isNull(sorter.left);
            boolean rightNull = elements.isNull(sorter.right);
            sorter.answer(
                    false,
                    leftNull || rightNull
                            ? Boolean.compare(leftNull, rightNull) * (ascending == nullIsLeast ? -1 : 1)
                            : compare(elements, sorter.left, sorter.right, ascending));
        }
        sorter.finish(out);
    }

    @SqlFunction(
            names = "reverse",
            takes = "string|binary|array",
            returns = "the argument's type",
            description = "The characters of a string, the bytes of a binary value or the elements of an array, last"
                    + " first.",
            example = "reverse(array(1, 2, 3)) => [3,2,1]")
    public static Expression reverse(Arguments call) {
        DataType type = call.type(0);
        return call.call(
                type, type instanceof ArrayType ? method("backwards") : method("mirror", type == AtomicType.STRING));
    }

    @Scalar
    public static void mirror(byte[] bytes, int offset, int length, boolean text, Value out) {
        byte[] target = out.buffer(length);
        int end = offset + length;
        for (int at = offset; at < end; ) {
            int next = at + 1;
            while (text && next < end && (bytes[next] & 0xC0) == 0x80) {
                next++;
            }
            for (int to = end - next; at < next; at++) {
                target[to++] = bytes[at];
            }
        }
        out.setBytes(target, 0, length);
    }

    @Scalar(nulls = "$0")
    public static void backwards(ColumnVector array, int row, Value out) {
        ColumnVector result = Elements.begin(array.type, out);
        for (int i = Elements.end(array, row) - 1; i >= Elements.start(array, row); i--) {
            result.appendRange(Elements.of(array), i, 1);
        }
        Elements.finish(out);
    }

    private static int compare(ColumnVector elements, int left, int right, boolean ascending) {
        return ascending ? elements.compare(left, elements, right) : elements.compare(right, elements, left);
    }

    private static Implementation method(String name, Object... prepared) {
        return Implementation.of(ArrayOrder.class, name, prepared);
    }
}
