package dev.sinter.codegen;

import dev.sinter.types.Layout;
import dev.sinter.vector.ColumnVector;
import java.util.List;
import java.util.function.BiFunction;

/** Code that reads and writes the vector of each layout. */
public final class VectorCode {
    private VectorCode() {}

    /** A column of a batch, cast to its class. */
    public static String column(CodegenContext context, Layout layout, String batch, int position) {
        return "(" + context.type(ColumnVector.classOf(layout)) + ") " + batch + ".columns[" + position + "]";
    }

    /** The expressions that read a row of a vector. */
    public static Variable element(Layout layout, boolean nullable, String vector, String row) {
        return element(
                layout,
                row,
                nullable ? vector + ".isNull(" + row + ")" : Variable.NEVER,
                vector,
                (type, field) -> vector + "." + field);
    }

    /** As {@link #element}, for a loop over the vector: its arrays go into locals before the loop. */
    static Variable hoistedElement(CodegenContext context, Layout layout, boolean nullable, String column, String row) {
        return context.beforeLoop(() -> {
            String vector = context.local(ColumnVector.classOf(layout), "vector", column);
            String nulls = nullable ? context.local(boolean[].class, "nulls", vector + ".nulls") : "";
            String isNull = nullable ? nulls + " != null && " + nulls + "[" + row + "]" : Variable.NEVER;
            return element(
                    layout, row, isNull, vector, (type, field) -> context.local(type, field, vector + "." + field));
        });
    }

    private static Variable element(
            Layout layout, String row, String isNull, String vector, BiFunction<Class<?>, String, String> array) {
        String at = "[" + row + "]";
        List<String> parts = switch (layout) {
            case WIDE -> List.of(array.apply(long[].class, "highs") + at, array.apply(long[].class, "lows") + at);
            case BYTES ->
                List.of(
                        array.apply(byte[].class, "data"),
                        array.apply(int[].class, "starts") + at,
                        array.apply(int[].class, "lengths") + at);
            case NESTED -> List.of(vector, row);
            default -> List.of(array.apply(Variable.javaTypes(layout).get(0).arrayType(), "values") + at);
        };
        return new Variable(layout, isNull, parts);
    }

    /** Emits the statements that store a value in a row that has been neither set nor marked NULL. */
    public static void write(CodegenContext context, String vector, String row, Variable value) {
        String at = "[" + row + "] = ";
        String store = switch (value.layout()) {
            case BYTES, NESTED -> vector + ".set(" + row + ", " + value.arguments() + ");";
            case WIDE ->
                vector + ".highs" + at + value.value() + ";\n" + vector + ".lows" + at
                        + value.parts().get(1) + ";";
            default -> vector + ".values" + at + value.value() + ";";
        };
        unlessNull(context, value, vector + ".setNull(" + row + ");", store);
    }

    /** Emits one statement for a NULL and others for any other value. */
    public static void unlessNull(CodegenContext context, Variable value, String ifNull, String otherwise) {
        context.lines(
                value.nullable()
                        ? "if (" + value.isNull() + ") {\n" + ifNull + "\n} else {\n" + otherwise + "\n}"
                        : otherwise);
    }
}
