package dev.sinter.files.csv;

import dev.sinter.files.format.FileScan;
import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ScanFilter;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.Value;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a table that has columns of variants, through a scan that has them {@link #asText}. */
record VariantColumnScan(FileScan texts, Schema table, CsvOptions options) implements FileScan {
    static Schema asText(Schema table) {
        List<Field> fields = new ArrayList<>();
        for (Field field : table.fields()) {
            fields.add(
                    field.type() == AtomicType.VARIANT
                            ? new Field(field.name(), AtomicType.STRING, field.nullable(), null)
                            : field);
        }
        return new Schema(fields);
    }

    @Override
    public long rowCount() {
        return texts.rowCount();
    }

    @Override
    public BatchSource read(List<Integer> ordinals, List<ScanFilter> filters, QueryContext context) {
        return new VariantBatches(
                texts.read(ordinals, List.of(), context),
                options,
                ordinals.size(),
                (batch, position, variants, out) -> {
                    if (table.field(ordinals.get(position)).type() != AtomicType.VARIANT) {
                        return batch.columns[position];
                    }
                    Value text = new Value();
                    for (int row = 0; row < batch.size; row++) {
                        out.append(batch.columns[position].read(row, text).isNull ? text : variants.of(text));
                    }
                    return out;
                });
    }

    @Override
    public @Nullable Serializable findings(List<Integer> ordinals, boolean divided, QueryContext context) {
        return texts.findings(ordinals, divided, context);
    }

    @Override
    public FileScan knowing(Serializable findings) {
        return new VariantColumnScan(texts.knowing(findings), table, options);
    }
}
