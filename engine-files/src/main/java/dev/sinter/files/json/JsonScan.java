package dev.sinter.files.json;

import dev.sinter.files.format.FileScan;
import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ScanFilter;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchIterator;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One file as a query reads it, with a morsel for each range.
 *
 * @param guess what the columns rest on, if they are only guessed
 */
record JsonScan(
        JsonFile file,
        Schema table,
        JsonOptions options,
        DateOrders orders,
        @Nullable JsonGuess guess) implements FileScan {
    @Override
    public @Nullable Serializable findings(List<Integer> ordinals, boolean divided, QueryContext context) {
        return orders.table() == 0 ? null : orders;
    }

    @Override
    public FileScan knowing(Serializable findings) {
        return new JsonScan(file, table, options, (DateOrders) findings, guess);
    }

    @Override
    public long rowCount() {
        return file.estimatedRecords();
    }

    @Override
    public BatchSource read(List<Integer> ordinals, List<ScanFilter> filters, QueryContext context) {
        return new BatchSource() {
            @Override
            public int morsels() {
                return file.ranges();
            }

            @Override
            public BatchIterator newIterator() {
                return new JsonIterator(JsonScan.this, ordinals, context);
            }
        };
    }
}
