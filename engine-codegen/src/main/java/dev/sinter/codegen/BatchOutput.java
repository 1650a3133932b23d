package dev.sinter.codegen;

import dev.sinter.expression.Attribute;
import dev.sinter.runtime.BatchWriter;
import dev.sinter.types.Layout;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.dictionary.Dictionary;
import java.util.ArrayList;
import java.util.List;

/** The end of a fused pipeline at which rows become batches again. */
public final class BatchOutput {
    private BatchOutput() {}

    /**
     * A downstream that writes the given columns to a {@link BatchWriter}.
     *
     * @param buffered whether the writer is the stage's output, and not the way into a blocking operator
     */
    public static Downstream to(CodegenContext context, String writer, List<Attribute> columns, boolean buffered) {
        List<String> vectors = new ArrayList<>();
        Runnable write = () -> {
            // The fields are made on first use, so that a stage that only forwards has none, whatever its types.
            for (int i = vectors.size(); i < columns.size(); i++) {
                Layout layout = columns.get(i).type().layout();
                String column = VectorCode.column(context, layout, writer + ".batch", i);
                vectors.add(context.field(ColumnVector.classOf(layout), "out", column));
            }
            String row = context.local(int.class, "outRow", writer + ".addRow()");
            for (int i = 0; i < columns.size(); i++) {
                if (!context.carried.get(i)) {
                    VectorCode.write(context, vectors.get(i), row, context.evaluate(columns.get(i)));
                }
            }
        };
        return new Downstream(write, buffered, false, List.of(), new Downstream.Forward(columns, writer, true));
    }

    /** Has a column of strings written as its codes in a dictionary. It must come before any row is written. */
    public static void decodeLater(CodegenContext context, String writer, int column, Dictionary dictionary) {
        String entries = context.referenceAs(Dictionary.class, worker -> dictionary);
        context.field(IntVector.class, "codes", writer + ".takeCodes(" + column + ", " + entries + ")");
    }
}
