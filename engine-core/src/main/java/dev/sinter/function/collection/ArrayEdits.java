package dev.sinter.function.collection;

import dev.sinter.SinterException;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.vector.BooleanVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Ordering;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.List;

/** Functions that add elements to an array, take some away or look for one. */
public final class ArrayEdits {
    public static final String NAMES =
            "array_append array_prepend array_insert array_compact array_remove array_position try_element_at slice";

    private ArrayEdits() {}

    @SqlFunction(
            names = "array_append",
            takes = "any, any",
            returns = "an array",
            description = "The array with a value, which may be NULL, after its last element.",
            example = "array_append(array(1, 2), 3) => [1,2,3]")
    public static Expression arrayAppend(Arguments call) {
        return insertion(call, Literal.of(-1), 1, true);
    }

    @SqlFunction(
            names = "array_prepend",
            takes = "any, any",
            returns = "an array",
            description = "The array with a value, which may be NULL, before its first element.",
            example = "array_prepend(array(1, 2), 0) => [0,1,2]")
    public static Expression arrayPrepend(Arguments call) {
        return insertion(call, Literal.of(1), 1, true);
    }

    @SqlFunction(
            names = "array_insert",
            takes = "any, int, any",
            returns = "an array",
            description = "The array with a value at a position: 1 is the first, and -1 the last. NULLs fill the gap to"
                    + " a position outside the array.",
            example = "array_insert(array(1, 2), 4, 9) => [1,2,null,9]")
    public static Expression arrayInsert(Arguments call) {
        return insertion(call, call.get(1), 2, false);
    }

    private static Expression insertion(Arguments call, Expression position, int value, boolean safe) {
        DataType element = Elements.commonType(call, Elements.typeOf(call, 0), call.type(value));
        DataType type = new ArrayType(element);
        return call.call(
                type, method("insert").safeIf(safe), List.of(call.cast(0, type), position, call.cast(value, element)));
    }

    @Scalar(canFail = true, nulls = "$0 | of($2 | null)")
    public static void insert(ColumnVector array, int row, int position, Value value, Value out) {
        if (position == 0) {
            throw new SinterException("22003", "There is no position 0: an array's first is 1, and its last -1")
                    .named("INVALID_INDEX_OF_ZERO");
        }
        int count = Elements.count(array, row);
        int reach = Elements.checkedLength(Math.abs((long) position)) - 1;
        int gap = Math.max(0, reach - count);
        int before = position > 0 ? reach - gap : count - (reach - gap);
        ColumnVector result = Elements.begin(array.type, out);
        result.appendRange(Elements.of(array), Elements.start(array, row), before);
        appendNulls(result, position > 0 ? gap : 0);
        result.append(value);
        appendNulls(result, position > 0 ? 0 : gap);
        result.appendRange(Elements.of(array), Elements.start(array, row) + before, count - before);
        Elements.finish(out);
    }

    private static void appendNulls(ColumnVector vector, int count) {
        for (int i = 0; i < count; i++) {
            vector.appendNull();
        }
    }

    @SqlFunction(
            names = "array_compact",
            takes = "array",
            returns = "same",
            description = "The array without its NULLs.",
            example = "array_compact(array(1, NULL, 2)) => [1,2]")
    @Scalar(nulls = "of($0.element!)")
    public static void compact(ColumnVector array, int row, Value out) {
        ColumnVector elements = Elements.of(array);
        ColumnVector result = Elements.begin(array.type, out);
        for (int i = Elements.start(array, row); i < Elements.end(array, row); i++) {
            if (!elements.isNull(i)) {
                result.appendRange(elements, i, 1);
            }
        }
        Elements.finish(out);
    }

    /** The elements at whose index an array of booleans is true. */
    @Scalar(nulls = "$0")
    public static void select(ColumnVector array, int row, ColumnVector mask, int maskRow, Value out) {
        BooleanVector wanted = (BooleanVector) Elements.of(mask);
        int shift = Elements.start(array, row) - Elements.start(mask, maskRow);
        ColumnVector result = Elements.begin(array.type, out);
        for (int i = Elements.start(mask, maskRow); i < Elements.end(mask, maskRow); i++) {
            if (wanted.values[i] && !wanted.isNull(i)) {
                result.appendRange(Elements.of(array), i + shift, 1);
            }
        }
        Elements.finish(out);
    }

    @SqlFunction(
            names = "array_remove",
            takes = "any, any",
            returns = "an array",
            description = "The array without the elements that equal a value.",
            example = "array_remove(array(1, 2, NULL, 1), 1) => [2,null]")
    public static Expression arrayRemove(Arguments call) {
        List<Expression> arguments = searched(call);
        return call.call(
                arguments.get(0).type(),
                method("remove", arguments.get(1).type().layout()),
                arguments);
    }

    @Scalar(returnsNull = true, nulls = "$0 | $1?")
    public static void remove(ColumnVector array, int row, Value unwanted, Layout layout, Value out) {
        if (unwanted.isNull) {
            out.setNull();
            return;
        }
        ColumnVector result = Elements.begin(array.type, out);
        Value element = scratch(out);
        for (int i = Elements.start(array, row); i < Elements.end(array, row); i++) {
            if (Elements.of(array).read(i, element).isNull || Ordering.compare(layout, element, unwanted) != 0) {
                result.append(element);
            }
        }
        Elements.finish(out);
    }

    @SqlFunction(
            names = "array_position",
            takes = "any, any",
            returns = "bigint",
            description = "The position, from 1, of the first element that equals a value, or 0 if none does.",
            example = "array_position(array('a', 'b'), 'b') => 2")
    public static Expression arrayPosition(Arguments call) {
        if (call.type(1) == AtomicType.NULL) {
            throw call.mismatch("it takes an array and a value that has a type");
        }
        List<Expression> arguments = searched(call);
        return call.call(
                AtomicType.LONG, method("position", arguments.get(1).type().layout()), arguments);
    }

    @Scalar(returnsNull = true, nulls = "$1")
    public static long position(ColumnVector array, int row, Value sought, Layout layout, Value out) {
        out.isNull = sought.isNull;
        Value element = scratch(out);
        int start = Elements.start(array, row);
        for (int i = start; i < Elements.end(array, row) && !sought.isNull; i++) {
            if (!Elements.of(array).read(i, element).isNull && Ordering.compare(layout, element, sought) == 0) {
                return i - start + 1L;
            }
        }
        return 0;
    }

    @SqlFunction(
            names = "try_element_at",
            takes = "any, any",
            returns = "the element or value type",
            description = "As element_at, but NULL for a position outside the array.",
            example = "try_element_at(array(1, 2), 3) => NULL")
    public static Expression tryElementAt(Arguments call) {
        Expression strict = FunctionRegistry.builtIn().resolve("element_at", call.list(), call.context());
        return call.type(0) instanceof ArrayType
                ? call.call(strict.type(), method("elementOrNull"), strict.children())
                : strict;
    }

    @Scalar(canFail = true, returnsNull = true, nulls = "$0.element | null")
    public static void elementOrNull(ColumnVector array, int row, int position, Value out) {
        if (Math.abs((long) position) > Elements.count(array, row)) {
            out.setNull();
        } else {
            ArrayFunctions.element(array, row, position, true, out);
        }
    }

    @SqlFunction(
            names = "slice",
            takes = "array, int, int",
            returns = "same",
            description = "Up to so many elements from a position: 1 is the first, and -1 the last.",
            example = "slice(array(1, 2, 3, 4), -3, 2) => [2,3]")
    @Scalar(canFail = true, nulls = "$0")
    public static void slice(ColumnVector array, int row, int position, int length, Value out) {
        if (position == 0) {
            throw new SinterException("22023", "A slice cannot start at 0: an array's first is 1, and its last -1")
                    .named("INVALID_PARAMETER_VALUE.START");
        }
        if (length < 0) {
            throw new SinterException("22023", "A slice cannot have the negative length " + length)
                    .named("INVALID_PARAMETER_VALUE.LENGTH");
        }
        int count = Elements.count(array, row);
        int from = position > 0 ? position - 1 : count + position;
        ColumnVector result = Elements.begin(array.type, out);
        if (from >= 0 && from < count) {
            result.appendRange(Elements.of(array), Elements.start(array, row) + from, Math.min(length, count - from));
        }
        Elements.finish(out);
    }

    private static List<Expression> searched(Arguments call) {
        DataType element = Elements.comparable(call, Elements.commonType(call, Elements.typeOf(call, 0), call.type(1)));
        return List.of(call.cast(0, new ArrayType(element)), call.cast(1, element));
    }

    private static Value scratch(Value holder) {
        if (!(holder.state instanceof Value)) {
            holder.state = new Value();
        }
        return (Value) holder.state;
    }

    static Implementation method(String name, Object... prepared) {
        return Implementation.of(ArrayEdits.class, name, prepared);
    }
}
