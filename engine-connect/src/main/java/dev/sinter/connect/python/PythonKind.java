package dev.sinter.connect.python;

import dev.sinter.SinterException;
import dev.sinter.function.batch.BatchFunction.Shape;

/**
 * What PySpark calls an evaluation type.
 *
 * @param method the method of {@code Call} in {@code kinds.py} that runs such a function
 * @param format what it takes and gives: {@code objects}, {@code strict} objects, {@code pandas} or {@code arrow}
 */
public record PythonKind(Shape shape, String method, String format) {
    /** The kind that has a number in the protocol. */
    public static PythonKind of(int evalType) {
        return switch (evalType) {
            case 100 -> new PythonKind(Shape.SCALAR, "each_row", "objects");
            case 101 -> new PythonKind(Shape.SCALAR, "each_row", "strict");
            case 200 -> new PythonKind(Shape.SCALAR, "each_batch", "pandas");
            case 250 -> new PythonKind(Shape.SCALAR, "each_batch", "arrow");
            case 204 -> new PythonKind(Shape.SCALAR, "all_batches", "pandas");
            case 251 -> new PythonKind(Shape.SCALAR, "all_batches", "arrow");
            case 202 -> new PythonKind(Shape.AGGREGATE, "aggregate", "pandas");
            case 252 -> new PythonKind(Shape.AGGREGATE, "aggregate", "arrow");
            case 205 -> new PythonKind(Shape.STREAM, "map_stream", "pandas");
            case 207 -> new PythonKind(Shape.STREAM, "map_stream", "arrow");
            case 201 -> new PythonKind(Shape.GROUPS, "map_group", "pandas");
            case 209 -> new PythonKind(Shape.GROUPS, "map_group", "arrow");
            case 216 -> new PythonKind(Shape.GROUPS, "map_group_stream", "pandas");
            case 215 -> new PythonKind(Shape.GROUPS, "map_group_stream", "arrow");
            case 206 -> new PythonKind(Shape.GROUPS, "map_cogroup", "pandas");
            case 210 -> new PythonKind(Shape.GROUPS, "map_cogroup", "arrow");
            case 300 -> new PythonKind(Shape.TABLE, "each_row_to_table", "objects");
            case 301 -> new PythonKind(Shape.TABLE, "each_row_to_table", "strict");
            case 302 -> new PythonKind(Shape.STREAM, "stream_to_table", "arrow");
            case 208, 211, 212, 213, 214 ->
                throw SinterException.unsupported("a Python function with state, which is for streaming");
            default -> throw SinterException.unsupported("a Python function of the evaluation type " + evalType);
        };
    }

    /** For a table function: the same, where it takes the rows of a table and keeps no columns beside its own. */
    public PythonKind overTable(boolean grouped) {
        return grouped
                ? new PythonKind(Shape.GROUPS, "groups_to_table", format)
                : new PythonKind(Shape.STREAM, "stream_to_table", format);
    }

    /** Whether a run takes one batch and gives its results, so that no worker need wait while the query finds the next. */
    boolean takesSingleBatches() {
        return method.equals("each_row") || method.equals("each_batch");
    }
}
