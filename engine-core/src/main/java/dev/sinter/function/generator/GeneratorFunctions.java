package dev.sinter.function.generator;

import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Generator;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.expression.ScalarFunction;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.function.json.JsonTuple;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** The generators. An example shows the array or map of whose elements the rows are made. */
public final class GeneratorFunctions {
    public static final String NAMES =
            "explode explode_outer posexplode posexplode_outer inline inline_outer stack json_tuple";

    private GeneratorFunctions() {}

    @SqlFunction(
            names = "explode explode_outer posexplode posexplode_outer",
            takes = "any",
            returns = "rows",
            description = "A row for each element of an array (col) or entry of a map (key, value), which posexplode"
                    + " numbers from 0 (pos). The outer forms give a row of NULLs where there would be none.",
            example = "explode(array(10, 20)) => 10, 20")
    public static Expression explode(Arguments call) {
        if (!(call.type(0) instanceof ArrayType || call.type(0) instanceof MapType)) {
            throw call.mismatch("it takes an array or a map");
        }
        return new Generator(call.get(0), Generator.Shape.WHOLE, call.name().startsWith("pos"), isOuter(call));
    }

    @SqlFunction(
            names = "inline inline_outer",
            takes = "any",
            returns = "rows",
            description = "A row for each struct in an array, with a column for each field. The outer form gives a"
                    + " row of NULLs where there would be none.",
            example = "inline(array(struct(1, 'a'))) => (1, a)")
    public static Expression inline(Arguments call) {
        if (!(call.type(0) instanceof ArrayType array && array.element() instanceof StructType)) {
            throw call.mismatch("it takes an array of structs");
        }
        return new Generator(call.get(0), Generator.Shape.FIELDS, false, isOuter(call));
    }

    @SqlFunction(
            names = "stack",
            takes = "any, any, any...",
            returns = "rows",
            description = "Lays the values after the first argument out in that many rows, padded with NULLs.",
            example = "stack(2, 1, 2, 3) => (1, 2), (3, NULL)")
    public static Expression stack(Arguments call) {
        Literal count = call.constant(0);
        if (count.type() != AtomicType.INT || count.isNull() || count.value().low < 1) {
            throw call.mismatch("the number of rows must be a positive int");
        }
        int rows = (int) count.value().low;
        List<Expression> values = call.list().subList(1, call.size());
        int width = (values.size() - 1) / rows + 1;
        List<Field> fields = new ArrayList<>();
        for (int column = 0; column < width; column++) {
            DataType type = AtomicType.NULL;
            for (int i = column; i < values.size(); i += width) {
                DataType next = values.get(i).type();
                if (type == AtomicType.NULL) {
                    type = next;
                } else if (next != AtomicType.NULL && !next.equals(type)) {
                    throw call.mismatch("column " + (column + 1) + " has both " + type.sql() + " and " + next.sql());
                }
            }
            fields.add(new Field("col" + column, type));
        }
        DataType type = new ArrayType(new StructType(fields));
        return packed(call.call(type, Implementation.of(GeneratorFunctions.class, "layOut", rows, type), values));
    }

    @Scalar
    public static void layOut(Value[] values, int rows, DataType type, Value out) {
        ArrayVector array = (ArrayVector) out.ownVector(type);
        StructVector structs = (StructVector) array.elements;
        int next = 0;
        for (int row = 0; row < rows; row++) {
            for (ColumnVector field : structs.fields) {
                if (next < values.length) {
                    field.append(values[next++]);
                } else {
                    field.appendNull();
                }
            }
            structs.appendStruct();
        }
        array.appendArray(0);
        out.setNested(array, 0);
    }

    @SqlFunction(
            names = "json_tuple",
            takes = "any, any, any...",
            returns = "rows",
            description = "One row that holds, as text, the named members of a JSON object.",
            example = "json_tuple('{\"a\":1}', 'a', 'b') => (1, NULL)")
    public static Expression jsonTuple(Arguments call) {
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < call.size(); i++) {
            if (call.type(i) != AtomicType.STRING) {
                throw call.mismatch("it takes strings").named("DATATYPE_MISMATCH.NON_STRING_TYPE");
            }
            if (i > 0) {
                fields.add(new Field("c" + fields.size(), AtomicType.STRING));
            }
        }
        DataType type = new ArrayType(new StructType(fields));
        return packed(call.call(type, Implementation.of(JsonTuple.class, "members", type)));
    }

    /** A call of {@code stack} with full rows, which unlike Spark's tells a schema which columns can be NULL. */
    public static Expression withExactNulls(Expression stacked) {
        int width = ((StructType) ((ArrayType) stacked.type()).element()).size();
        StringJoiner columns = new StringJoiner(", ", "of(of(", "))");
        for (int column = 0; column < width; column++) {
            StringJoiner values = new StringJoiner(" | ", "present | ", "");
            for (int i = column; i < stacked.children().size(); i += width) {
                values.add("$" + i);
            }
            columns.add(values.toString());
        }
        Implementation method = ((Call) stacked).implementation().withNulls(columns.toString());
        return new Call(new ScalarFunction.Fixed("stack", method), stacked.children(), stacked.type());
    }

    private static Expression packed(Expression rows) {
        return new Generator(rows, Generator.Shape.PACKED, false, false);
    }

    private static boolean isOuter(Arguments call) {
        return call.name().endsWith("_outer");
    }
}
