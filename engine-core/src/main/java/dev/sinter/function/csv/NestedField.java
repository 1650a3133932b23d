package dev.sinter.function.csv;

import dev.sinter.function.text.ResultBytes;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.Value;
import java.util.List;
import java.util.function.UnaryOperator;

/** Writes an array, a map or a struct as the text of one field, as Spark does: {@code [1,, 3]}, {@code {a -> 1}}. */
final class NestedField implements UnaryOperator<Value> {
    private final List<UnaryOperator<Value>> formatters;
    private final Value nullValue;
    private final Value part = new Value();
    private final Value text = new Value();
    private int size;

    /** There is a formatter for each of the type's children. */
    NestedField(List<UnaryOperator<Value>> formatters, Value nullValue) {
        this.formatters = formatters;
        this.nullValue = nullValue;
    }

    @Override
    public Value apply(Value value) {
        NestedVector nested = (NestedVector) value.vector;
        int start = nested.start(value.position);
        size = 0;
        append(nested instanceof ArrayVector ? "[" : "{");
        for (int i = 0; i < nested.length(value.position); i++) {
            for (int child = 0; child < formatters.size(); child++) {
                boolean first = i == 0 && child == 0;
                append(first ? "" : nested instanceof MapVector && child == 1 ? " ->" : ",");
                if (!nested.children[child].read(start + i, part).isNull) {
                    append(first ? "" : " ");
                    append(formatters.get(child).apply(part));
                } else if (nullValue.length > 0) {
                    append(" ");
                    append(nullValue);
                }
            }
        }
        append(nested instanceof ArrayVector ? "]" : "}");
        ResultBytes.finish(text, size);
        return text;
    }

    private void append(String marks) {
        for (int i = 0; i < marks.length(); i++) {
            size = ResultBytes.appendCodePoint(text, size, marks.charAt(i));
        }
    }

    private void append(Value written) {
        size = ResultBytes.append(text, size, written.bytes, written.offset, written.length);
    }
}
