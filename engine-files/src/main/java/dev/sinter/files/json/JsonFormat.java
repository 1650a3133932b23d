package dev.sinter.files.json;

import dev.sinter.context.QueryContext;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.format.FileFormat;
import dev.sinter.files.format.FileScan;
import dev.sinter.files.format.FormatRequest;
import dev.sinter.source.BatchSource;
import dev.sinter.storage.ScanFilter;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayList;
import java.util.List;

/** Reads JSON files: objects one after another, or in an array, printed in any way. */
public final class JsonFormat implements FileFormat {
    private static final int RANGE_BYTES = 2 << 20;

    private final JsonOptions options;
    private final int rangeBytes;

    public JsonFormat(FormatRequest request) {
        this(request, RANGE_BYTES);
    }

    JsonFormat(FormatRequest request, int rangeBytes) {
        options = new JsonOptions(request);
        this.rangeBytes = rangeBytes;
    }

    @Override
    public Schema infer(DataFile file, QueryContext context) {
        return inferTogether(List.of(file), context);
    }

    /** Which file a record is in does not matter to the types. */
    @Override
    public Schema inferTogether(List<DataFile> files, QueryContext context) {
        List<JsonFile> opened = new ArrayList<>();
        for (DataFile file : files) {
            opened.add(new JsonFile(file, options, rangeBytes));
        }
        return JsonSchemaInference.infer(opened, options, context);
    }

    @Override
    public void check(Schema given) {
        JsonIterator.corruptColumn(given, options);
        new RecordDecoder(given, ColumnarBatch.of(given.types(), 0).columns, options);
    }

    @Override
    public FileScan open(DataFile data, Schema table) {
        JsonFile file = new JsonFile(data, options, rangeBytes);
        return new FileScan() {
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
                        return new JsonIterator(file, table, ordinals, options, context);
                    }
                };
            }
        };
    }
}
