package dev.sinter.execution.meter;

import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import dev.sinter.volcano.RowIterator;
import org.jspecify.annotations.Nullable;

/** Counts one worker's rows in a plain field, and reports them a batch at a time. */
final class CountedRows extends RowIterator.Unary {
    private final OperatorMeter meter;
    private long rows;

    CountedRows(RowIterator input, OperatorMeter meter) {
        super(input);
        this.meter = meter;
    }

    @Override
    public Value @Nullable [] next() {
        Value[] row = input.next();
        if (row == null || ++rows == ColumnarBatch.ROWS) {
            report();
        }
        return row;
    }

    @Override
    public void close() {
        report();
        super.close();
    }

    private void report() {
        meter.addRows(rows);
        rows = 0;
    }
}
