package dev.sinter.function.collection;

import dev.sinter.SinterException;
import dev.sinter.coercion.Coercion;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.ScalarFunction;
import dev.sinter.expression.operation.Bounds;
import dev.sinter.expression.operation.Operation;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.Ordering;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;

/** Functions on arrays. An element that is read points into its array, so nothing is copied. */
public final class ArrayFunctions {
    public static final String NAMES = "array get_item get element_at size cardinality array_size array_contains";

    private ArrayFunctions() {}

    @SqlFunction(
            names = "array",
            takes = "T...",
            returns = "array<T>",
            description = "An array of the arguments.",
            example = "array(1, NULL, 3) => [1,null,3]")
    public static Expression array(Arguments call) {
        DataType type = new ArrayType(call.size() == 0 ? AtomicType.NULL : call.type(0));
        return call.call(type, method("build", type));
    }

    @Scalar(nulls = "of($all)")
    public static void build(Value[] elements, DataType type, Value out) {
        ArrayVector array = (ArrayVector) out.ownVector(type);
        for (Value element : elements) {
            array.elements.append(element);
        }
        array.appendArray(0);
        out.setNested(array, 0);
    }

    /** The form of {@code concat} whose arguments are arrays. */
    public static Expression concat(Arguments call) {
        DataType type = Coercion.commonType(Expression.typesOf(call.list()), call.dialect());
        if (type == null) {
            throw call.mismatch("the arguments must be arrays whose elements have a type in common")
                    .named("DATATYPE_MISMATCH.DATA_DIFF_TYPES");
        }
        List<Expression> arrays = new ArrayList<>();
        for (int i = 0; i < call.size(); i++) {
            arrays.add(call.cast(i, type));
        }
        return call.call(type, method("chain", type), arrays);
    }

    @Scalar(returnsNull = true, nulls = "$all")
    public static void chain(Value[] arrays, DataType type, Value out) {
        ArrayVector result = (ArrayVector) out.ownVector(type);
        for (Value array : arrays) {
            if (array.isNull) {
                out.setNull();
                return;
            }
            ArrayVector source = (ArrayVector) array.vector;
            result.elements.appendRange(source.elements, source.starts[array.position], source.lengths[array.position]);
        }
        result.appendArray(0);
        out.setNested(result, 0);
    }

    @SqlFunction(
            names = "get_item",
            takes = "array, integral",
            returns = "the element type",
            description = "The element at an index from 0, also written a[i]. An index outside the array is an error.",
            example = "get_item(array('a', 'b'), 1) => b")
    public static Expression getItem(Arguments call) {
        boolean strict = call.failsOnError();
        Expression index = call.cast(1, strict ? AtomicType.LONG : AtomicType.INT);
        return new Call(new Subscript(strict), List.of(call.get(0), index), elementType(call));
    }

    @SqlFunction(names = "get_item", takes = "map|struct|array, any", returns = "the value's or the field's type")
    public static Expression getMember(Arguments call) {
        if (call.type(0) instanceof MapType) {
            return MapLookups.subscript(call);
        }
        if (call.type(1) != AtomicType.STRING) {
            if (call.type(0) instanceof ArrayType && call.type(1) == AtomicType.NULL) {
                return getItem(call);
            }
            throw call.mismatch("an array takes an index, and a struct a field's name");
        }
        return call.type(0) instanceof ArrayType array && !(array.element() instanceof StructType)
                ? getItem(call)
                : StructFunctions.member(call.get(0), call.constant(1).sql(), call.context());
    }

    private record Subscript(boolean strict) implements ScalarFunction {
        @Override
        public String name() {
            return "get_item";
        }

        @Override
        public Implementation implement(List<Expression> arguments, DataType result) {
            return method(strict ? "item" : "itemOrNull")
                    .nullsIf(strict && !arguments.get(1).foldable(), "$0.element");
        }

        @Override
        public String render(List<String> arguments) {
            return arguments.get(0) + "[" + arguments.get(1) + "]";
        }
    }

    @Scalar(canFail = true, returnsNull = true, picksElement = true)
    public static void item(ColumnVector vector, int row, long index, Value out) {
        if (!read(vector, row, index, out)) {
            throw outside("INVALID_ARRAY_INDEX", index, size(vector, row));
        }
    }

    @SqlFunction(
            names = "get",
            takes = "any, int",
            returns = "the element type",
            description = "The element at an index from 0, or NULL if the index is outside the array.",
            example = "get(array('a', 'b'), 2) => NULL")
    public static Expression get(Arguments call) {
        return call.call(Elements.typeOf(call, 0), method("itemOrNull"));
    }

    @Scalar(returnsNull = true, picksElement = true)
    public static void itemOrNull(ColumnVector vector, int row, int index, Value out) {
        if (!read(vector, row, index, out)) {
            out.setNull();
        }
    }

    @SqlFunction(
            names = "element_at",
            takes = "array, int",
            returns = "the element type",
            description =
                    "The element at a position: 1 is the first, and -1 the last. Any outside the array is an error.",
            example = "element_at(array('a', 'b'), -1) => b")
    public static Expression elementAt(Arguments call) {
        return call.call(
                elementType(call),
                method("element", call.failsOnError())
                        .nullsIf(call.failsOnError() && !call.get(1).foldable(), "$0.element"));
    }

    @SqlFunction(names = "element_at", takes = "map, any", returns = "the value's type")
    public static Expression elementOfMap(Arguments call) {
        return MapLookups.valueAt(call);
    }

    @Scalar(canFail = true, returnsNull = true, picksElement = true)
    public static void element(ColumnVector vector, int row, int position, boolean strict, Value out) {
        if (position == 0) {
            throw new SinterException("22003", "There is no position 0: an array's first is 1, and its last -1")
                    .named("INVALID_INDEX_OF_ZERO");
        }
        if (!read(vector, row, position > 0 ? position - 1 : size(vector, row) + position, out)) {
            if (strict) {
                throw outside("INVALID_ARRAY_INDEX_IN_ELEMENT_AT", position, size(vector, row));
            }
            out.setNull();
        }
    }

    @SqlFunction(
            names = "size cardinality array_size",
            takes = "array",
            returns = "int",
            description = "The number of elements, NULLs included.",
            example = "size(array(1, NULL)) => 2")
    public static Expression sizeOfArray(Arguments call) {
        boolean sizesNull = call.dialect().sizesNull() && !call.name().equals("array_size");
        Bounds bounds = new Bounds.Fixed(sizesNull ? -1 : 0, Integer.MAX_VALUE);
        return new Operation(
                        call.name(), Operation.Notation.CALL, method(sizesNull ? "sizeOrMinusOne" : "size"), bounds)
                .call(AtomicType.INT, call.get(0));
    }

    @SqlFunction(names = "size cardinality", takes = "map", returns = "int")
    public static Expression sizeOfMap(Arguments call) {
        return sizeOfArray(call);
    }

    @Scalar
    public static int size(ColumnVector vector, int row) {
        return ((NestedVector) vector).length(row);
    }

    @Scalar
    public static int sizeOrMinusOne(Value collection) {
        return collection.isNull ? -1 : size(collection.vector, collection.position);
    }

    @SqlFunction(
            names = "array_contains",
            takes = "any, any",
            returns = "boolean",
            description = "Whether an element equals the value. If none does and one is NULL, the result is NULL.",
            example = "array_contains(array(1, 2), 2) => true")
    public static Expression arrayContains(Arguments call) {
        DataType sought = call.type(1);
        if (!(call.type(0) instanceof ArrayType array) || sought == AtomicType.NULL) {
            throw call.mismatch("it takes an array and a value that has a type");
        }
        DataType common = Coercion.commonTypeApartFromText(array.element(), sought, call.dialect());
        if (common == null) {
            throw call.mismatch("the value and the elements must have a type in common")
                    .named("DATATYPE_MISMATCH.ARRAY_FUNCTION_DIFF_TYPES");
        }
        if (common.holdsVariant()) {
            throw call.mismatch("variants cannot be compared");
        }
        List<Expression> arguments = List.of(call.cast(0, new ArrayType(common)), call.cast(1, common));
        return call.call(AtomicType.BOOLEAN, method("holds", common.layout()), arguments);
    }

    /** Reads each element into the result's holder, of which only the NULL flag is part of the result. */
    @Scalar(returnsNull = true, nulls = "$0.element | $1")
    public static boolean holds(ColumnVector vector, int row, Value sought, Layout layout, Value out) {
        boolean unknown = sought.isNull;
        for (int i = 0; !sought.isNull && read(vector, row, i, out); i++) {
            if (out.isNull) {
                unknown = true;
            } else if (Ordering.compare(layout, out, sought) == 0) {
                return true;
            }
        }
        out.isNull = unknown;
        return false;
    }

    /** Returns whether the array has this index. */
    private static boolean read(ColumnVector vector, int row, long index, Value out) {
        ArrayVector array = (ArrayVector) vector;
        if (index < 0 || index >= array.lengths[row]) {
            return false;
        }
        array.elements.read(array.starts[row] + (int) index, out);
        return true;
    }

    private static SinterException outside(String condition, long index, int size) {
        return new SinterException("22003", "The index " + index + " is outside an array of size " + size)
                .named(condition, "indexValue", Long.toString(index), "arraySize", Integer.toString(size));
    }

    private static DataType elementType(Arguments call) {
        return ((ArrayType) call.type(0)).element();
    }

    private static Implementation method(String name, Object... prepared) {
        return Implementation.of(ArrayFunctions.class, name, prepared);
    }
}
