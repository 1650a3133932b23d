package dev.sinter.function.collection;

import dev.sinter.coercion.Coercion;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.expression.lambda.Binder;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;

/** Functions that build an array from values or other arrays, or text from an array. */
public final class ArrayShapes {
    public static final String NAMES = "array_repeat flatten arrays_zip array_join";

    private ArrayShapes() {}

    @SqlFunction(
            names = "array_repeat",
            takes = "any, int",
            returns = "an array",
            description = "An array that holds a value so many times, up to 50 million.",
            example = "array_repeat('a', 2) => [\"a\",\"a\"]")
    public static Expression arrayRepeat(Arguments call) {
        DataType type = new ArrayType(call.type(0));
        return call.call(type, method("repeat", type));
    }

    @Scalar(canFail = true, nulls = "of($0)")
    public static void repeat(Value value, int times, DataType type, Value out) {
        ColumnVector result = Elements.begin(type, out);
        result.ensureCapacity(Elements.checkedLength(Math.max(0, times)));
        for (int i = 0; i < times; i++) {
            out.spend(1);
            result.append(value);
        }
        Elements.finish(out);
    }

    @SqlFunction(
            names = "flatten",
            takes = "array",
            returns = "the element type",
            description = "The elements of an array of arrays, one array after another; NULL if any of them is NULL.",
            example = "flatten(array(array(1, 2), array(3))) => [1,2,3]")
    public static Expression flatten(Arguments call) {
        if (!(Elements.typeOf(call, 0) instanceof ArrayType inner)) {
            throw call.mismatch("it takes an array of arrays");
        }
        return call.call(inner, method("chain"));
    }

    @Scalar(returnsNull = true, nulls = "$0.element")
    public static void chain(ColumnVector array, int row, Value out) {
        ColumnVector inner = Elements.of(array);
        ColumnVector result = Elements.begin(inner.type, out);
        for (int i = Elements.start(array, row); i < Elements.end(array, row); i++) {
            if (inner.isNull(i)) {
                out.setNull();
                return;
            }
            result.appendRange(Elements.of(inner), Elements.start(inner, i), Elements.count(inner, i));
        }
        Elements.finish(out);
    }

    @SqlFunction(
            names = "arrays_zip",
            takes = "array...",
            returns = "an array of structs",
            description = "A struct of the arrays' elements at each index, with NULL past the end of a shorter array.",
            example = "arrays_zip(array(1, 2), array(3)) => [{\"0\":1,\"1\":3},{\"0\":2,\"1\":null}]")
    public static Expression arraysZip(Arguments call) {
        List<Expression> arrays = new ArrayList<>();
        List<Attribute> variables = new ArrayList<>();
        for (int i = 0; i < call.size(); i++) {
            String name = StructFunctions.nameOf(call.get(i), Integer.toString(i));
            variables.add(new Attribute(name, Elements.typeOf(call, i)));
            arrays.add(call.get(i) instanceof Alias named ? named.unaliased() : call.get(i));
        }
        Expression struct = StructFunctions.of(List.copyOf(variables));
        variables.add(new Attribute("index", AtomicType.INT));
        if (call.size() == 0) {
            DataType type = new ArrayType(struct.type());
            return call.call(type, Implementation.of(ArrayFunctions.class, "build", type));
        }
        return Binder.of(Binder.Form.COLLECT, arrays, new Binder.Body(variables, struct));
    }

    @SqlFunction(
            names = "array_join",
            takes = "array, string, string?",
            returns = "string",
            description = "The elements with a separator between them. NULLs are left out, unless there is a third"
                    + " argument to stand for them.",
            example = "array_join(array('a', NULL, 'b'), '-', '?') => a-?-b")
    public static Expression arrayJoin(Arguments call) {
        DataType strings = new ArrayType(AtomicType.STRING);
        if (!Coercion.canImplicitlyCast(call.type(0), strings)) {
            throw call.mismatch("the elements do not convert to string");
        }
        Expression filler = call.size() == 3 ? call.get(2) : Literal.of("");
        return call.call(
                AtomicType.STRING,
                method("join", call.size() == 3),
                List.of(call.cast(0, strings), call.get(1), filler));
    }

    @Scalar
    public static void join(
            ColumnVector array,
            int row,
            byte[] separator,
            int separatorAt,
            int separatorLength,
            byte[] filler,
            int fillerAt,
            int fillerLength,
            boolean fills,
            Value out) {
        BytesVector strings = (BytesVector) Elements.of(array);
        int size = 0;
        for (int i = Elements.start(array, row); i < Elements.end(array, row); i++) {
            if (fills || !strings.isNull(i)) {
                size = strings.isNull(i)
                        ? append(out, size, filler, fillerAt, fillerLength)
                        : append(out, size, strings.data, strings.starts[i], strings.lengths[i]);
                size = append(out, size, separator, separatorAt, separatorLength);
            }
        }
        out.setBytes(out.buffer(size), 0, Math.max(0, size - separatorLength));
    }

    private static int append(Value out, int size, byte[] bytes, int offset, int length) {
        System.arraycopy(bytes, offset, out.buffer((long) size + length), size, length);
        return size + length;
    }

    private static Implementation method(String name, Object... prepared) {
        return Implementation.of(ArrayShapes.class, name, prepared);
    }
}
