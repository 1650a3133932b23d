package dev.sinter.files.csv;

import dev.sinter.files.access.DataFile;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.format.FileFormat;
import dev.sinter.files.format.FileScan;
import dev.sinter.files.format.FormatRequest;
import dev.sinter.query.QueryContext;
import dev.sinter.serde.FormatOptions;
import dev.sinter.serde.csv.FieldVariants;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ScanFilter;
import dev.sinter.text.Names;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** CSV with the option {@code singleVariantColumn}: each record is an object, whose keys are its own file's columns. */
final class VariantCsvFormat implements FileFormat {
    private final FormatRequest request;
    private final String column;
    private final Map<String, String> written = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final CsvOptions options;

    VariantCsvFormat(FormatRequest request) {
        this.request = request;
        column = request.options().text(FormatOptions.SINGLE_VARIANT, "");
        written.putAll(request.options().unread());
        written.put("inferSchema", "false");
        options = new CsvOptions(request);
    }

    @Override
    public Schema infer(DataFile file, QueryContext context) {
        return new Schema(List.of(new Field(column, AtomicType.VARIANT)));
    }

    @Override
    public void check(Schema given) {
        FormatOptions.soleVariant(StructType.of(given), corruptColumn(given));
    }

    private int corruptColumn(Schema table) {
        return new FormatOptions(Map.of(Names.key("columnNameOfCorruptRecord"), options.corruptColumn), request.zone())
                .corruptField(StructType.of(table));
    }

    private CsvFormat asText(boolean schemaGiven) {
        return new CsvFormat(
                new FormatRequest(new FileOptions(written), request.zone(), request.detect(), schemaGiven));
    }

    @Override
    public FileScan open(DataFile file, Schema table) {
        int corrupt = corruptColumn(table);
        return new FileScan() {
            @Override
            public long rowCount() {
                return file.size() / 64;
            }

            @Override
            public BatchSource read(List<Integer> ordinals, List<ScanFilter> filters, QueryContext context) {
                List<Field> fields = new ArrayList<>();
                for (Field field : asText(false).infer(file, context).fields()) {
                    fields.add(new Field(field.name(), AtomicType.STRING));
                }
                List<Value> names = fields.stream()
                        .map(field -> new Value().setString(field.name()))
                        .toList();
                if (corrupt >= 0) {
                    fields.add(table.field(corrupt));
                }
                BatchSource texts = asText(true)
                        .open(file, new Schema(fields))
                        .read(IntStream.range(0, fields.size()).boxed().toList(), List.of(), context);
                return new VariantBatches(
                        texts,
                        options,
                        ordinals.size(),
                        (batch, position, variants, out) -> ordinals.get(position) == corrupt
                                ? batch.columns[names.size()]
                                : records(names, batch.columns, batch.size, variants, out));
            }
        };
    }

    private static ColumnVector records(
            List<Value> names, ColumnVector[] texts, int rows, FieldVariants variants, ColumnVector out) {
        Value text = new Value();
        for (int row = 0; row < rows; row++) {
            variants.startRecord();
            for (int i = 0; i < names.size(); i++) {
                variants.field(names.get(i), texts[i].read(row, text));
            }
            out.append(variants.finishRecord());
        }
        return out;
    }
}
