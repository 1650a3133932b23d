package dev.sinter.function;

import static dev.sinter.function.Calls.call;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.Value;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.junit.jupiter.api.Test;

class AllocationTest {
    private static final int ROWS = 20_000;

    @Test
    void functionsAllocateNothingPerRow() {
        Attribute text = new Attribute("text", AtomicType.STRING);
        Expression array = call("array", text, null, "b");
        Expression json = call("concat", "{\"a\": {\"b\": [1, 2.50]}, \"text\": \"", text, "\\n\"}");
        Value[] row = {new Value().setString(" Crème brûlée, served cold ")};
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        for (Expression call : List.of(
                call("concat_ws", "-", text, array),
                call("get_item", array, 2),
                call("array_contains", array, "b"),
                call("upper", call("trim", text)),
                call("replace", call("substr", text, -9), "c", text),
                call("like", text, "%br_l%"),
                call("ilike", text, text),
                call("rlike", text, "br.l+"),
                call("regexp_replace", text, "(\\w+),", "<$1>"),
                call("split", text, "[ ,]+"),
                call("lpad", call("split_part", text, " ", -2), 9, "é"),
                call("translate", text, "èe", "E"),
                call("unbase64", call("base64", call("hex", text))),
                call("hash", text, array),
                call("levenshtein", text, "cream"),
                call("to_number", "1,234.5", "9,999.99"),
                call("get_json_object", json, "$.a.b[1]"),
                call("get_json_object", json, "$.a"),
                call("from_json", json, "a STRING, text STRING"),
                call("to_json", call("named_struct", "a", array, "n", call("length", text), "x", 2.5)),
                call("json_object_keys", json),
                call("greatest", text, "a"))) {
            Evaluator evaluator = new Interpreter(List.of(text)).bind(call);
            long allocated = 0;
            // The first round grows the buffers and links the method handles.
            for (int round = 0; round < 2; round++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int i = 0; i < ROWS; i++) {
                    evaluator.evaluate(row);
                }
                allocated = threads.getCurrentThreadAllocatedBytes() - before;
            }
            assertThat(allocated).as("bytes allocated by %s", call).isLessThan(ROWS);
        }
    }
}
