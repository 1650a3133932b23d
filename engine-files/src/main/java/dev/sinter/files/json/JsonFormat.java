package dev.sinter.files.json;

import dev.sinter.files.access.DataFile;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.format.FileFormat;
import dev.sinter.files.format.FileScan;
import dev.sinter.files.format.FormatRequest;
import dev.sinter.files.format.SchemaGuess;
import dev.sinter.query.QueryContext;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads JSON files: objects one after another, or in an array, printed in any way. */
public final class JsonFormat implements FileFormat {
    private static final int RANGE_BYTES = 2 << 20;

    private final JsonOptions options;
    private final int rangeBytes;
    private final FormatRequest request;
    private final Map<String, String> written;
    private volatile DateOrders orders = DateOrders.NONE;

    public JsonFormat(FormatRequest request) {
        this(request, RANGE_BYTES, true);
    }

    JsonFormat(FormatRequest request, int rangeBytes, boolean quick) {
        this.request = request;
        written = request.options().unread();
        options = new JsonOptions(request, quick);
        this.rangeBytes = rangeBytes;
    }

    @Override
    public Schema infer(DataFile file, QueryContext context) {
        return inferTogether(List.of(file), context);
    }

    /** Which file a record is in does not matter to the types. */
    @Override
    public Schema inferTogether(List<DataFile> files, QueryContext context) {
        if (options.variantColumn != null) {
            return new Schema(List.of(new Field(options.variantColumn, AtomicType.VARIANT)));
        }
        JsonColumns columns = JsonColumns.of(new JsonSurvey(open(files), options).complete(Set.of(), context), options);
        orders = columns.orders();
        return columns.schema();
    }

    @Override
    public @Nullable SchemaGuess guess(List<DataFile> files, QueryContext context) {
        long bytes = 0;
        for (DataFile file : files) {
            bytes += file.size();
        }
        boolean usual = options.mode == JsonOptions.Mode.FAILFAST && options.separator.length == 0 && options.quick;
        return usual && options.variantColumn == null && bytes > rangeBytes
                ? JsonGuess.of(open(files), options, rangeBytes, context)
                : null;
    }

    private List<JsonFile> open(List<DataFile> files) {
        List<JsonFile> opened = new ArrayList<>();
        for (DataFile file : files) {
            opened.add(new JsonFile(file, options, rangeBytes));
        }
        return opened;
    }

    @Override
    public void check(Schema given) {
        JsonIterator.corruptColumn(given, options);
        new RecordDecoder(given, ColumnarBatch.of(given.types(), 0).columns, options, orders, () -> {}).general();
    }

    @Override
    public FileScan open(DataFile data, Schema table) {
        JsonOptions reading = optionsFor(table);
        return new JsonScan(new JsonFile(data, reading, rangeBytes), table, reading, orders, null);
    }

    /** A given schema with a column for corrupt records asks for them to be kept. */
    private JsonOptions optionsFor(Schema table) {
        if (!options.modeOpen || !request.schemaGiven() || JsonIterator.corruptColumn(table, options) < 0) {
            return options;
        }
        Map<String, String> permissive = new HashMap<>(written);
        permissive.put("mode", "PERMISSIVE");
        return new JsonOptions(
                new FormatRequest(new FileOptions(permissive), request.zone(), request.detect(), true), options.quick);
    }
}
