package dev.sinter.files.delta.write;

import dev.sinter.files.access.DataFile;
import dev.sinter.files.access.Disk;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.access.LastingFiles;
import dev.sinter.files.delta.log.AddFile;
import dev.sinter.files.delta.log.DeltaField;
import dev.sinter.files.delta.log.DeltaType;
import dev.sinter.files.delta.log.LogPaths;
import dev.sinter.files.delta.log.TableMetadata;
import dev.sinter.files.parquet.metadata.Footer;
import dev.sinter.files.parquet.write.ParquetWriterFormat;
import dev.sinter.files.write.Output;
import dev.sinter.files.write.PlacedParts;
import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.table.OrderedWrite;
import dev.sinter.table.ScanRequest;
import dev.sinter.table.TableSource;
import dev.sinter.table.WriteRequest;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnarBatch;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns rows that have a table's columns into data files in its folder, which no commit names yet. */
public final class DataFiles implements AutoCloseable {
    private final TableMetadata metadata;
    private final QueryContext context;
    private final LastingFiles place;
    private final Schema physical;
    private final List<Integer> partitions;
    private final PlacedParts parts;
    private final RequiredValues required;

    /** Touches no file. The options are those of a write to Parquet. */
    public DataFiles(Path table, TableMetadata metadata, Map<String, String> options, QueryContext context) {
        this(table, metadata, options, FileAccess.of(context.settings()), context);
    }

    /** For a folder to which other rules than the query's apply. */
    public DataFiles(
            Path table, TableMetadata metadata, Map<String, String> options, FileAccess access, QueryContext context) {
        this.metadata = metadata;
        this.context = context;
        this.place = new LastingFiles(table, access);
        this.partitions = metadata.partitionOrdinals();
        this.required = new RequiredValues(metadata.schema());
        List<Integer> ids = new ArrayList<>();
        Schema columns = metadata.columns();
        DeltaType.Struct renamed = SchemaEdits.mapFields(metadata.schema(), (path, field) -> {
            if (!partitions.contains(columns.indexOf(path.get(0)))) {
                ids.add(field.id());
            }
            return new DeltaField(metadata.physicalName(field), field.type(), true, field.metadata());
        });
        this.physical =
                new Schema(renamed.fields().stream().map(DeltaField::toField).toList());
        List<String> folders =
                partitions.stream().map(i -> physical.field(i).name()).toList();
        this.parts = new PlacedParts(place, output(options, ids), physical, folders, context);
    }

    private Output output(Map<String, String> given, List<Integer> ids) {
        Map<String, String> options = WriteRequest.copy(given);
        options.remove("timeZone");
        String codec = metadata.property("delta.parquet.compression.codec");
        if (codec != null) {
            options.put("parquet.compression", codec);
        }
        Output plain = Output.of("parquet", options, ZoneOffset.UTC, false);
        if (metadata.columnMapping().equals("none")) {
            return plain;
        }
        ParquetWriterFormat format = ((ParquetWriterFormat) plain.format()).withFieldIds(ids);
        return new Output(plain.name(), format, false, plain.rowsPerFile(), plain.zone(), plain.recipe());
    }

    /** What all workers of a query share. */
    public OrderedWrite ordered() {
        return new EditedRows(parts.ordered(), () -> this::checked);
    }

    /** In the place of {@link #ordered}, the one sink that takes all rows in their order. */
    public BatchSink newSink() {
        return EditedRows.sink(parts.onlySink(), this::checked);
    }

    private ColumnarBatch checked(ColumnarBatch rows) {
        required.check(rows);
        return rows;
    }

    /** In the place of a query, takes all rows of a source that has the table's columns. */
    void copy(TableSource rows) {
        BatchSource source = scanAll(rows, context);
        OrderedWrite write = ordered();
        context.workers()
                .forEach(write.workers(source.morsels(), context.workers().threads()), worker -> {
                    OrderedWrite.Share share = write.newShare();
                    try (BatchIterator batches = source.newIterator()) {
                        for (int morsel = share.nextMorsel(source.morsels());
                                morsel >= 0;
                                morsel = share.nextMorsel(source.morsels())) {
                            batches.open(morsel);
                            for (ColumnarBatch batch = batches.next(); batch != null; batch = batches.next()) {
                                share.accept(morsel, batch);
                            }
                        }
                        share.finish();
                    } catch (RuntimeException | Error e) {
                        write.stop();
                        throw e;
                    }
                });
    }

    static BatchSource scanAll(TableSource rows, QueryContext context) {
        return rows.scan(
                ScanRequest.of(IntStream.range(0, rows.schema().size()).boxed().toList()), context);
    }

    /** Forces the files and their names to the device, and gives them in the order of each partition's rows. */
    public List<AddFile> finish() {
        parts.finish();
        try {
            place.forceFolders();
        } catch (IOException e) {
            throw Disk.failure(place.target(), e);
        }
        FooterStatistics statistics = new FooterStatistics(metadata);
        List<AddFile> added = new ArrayList<>();
        for (String name : place.names()) {
            context.cancellation().check();
            DataFile file = DataFile.of(place.target().resolve(name));
            added.add(new AddFile(
                    LogPaths.encode(name),
                    partitionValues(name),
                    file.size(),
                    file.modified().toMillis(),
                    true,
                    statistics.of(Footer.read(file))));
        }
        return added;
    }

    private Map<String, @Nullable String> partitionValues(String name) {
        Map<String, @Nullable String> values = new LinkedHashMap<>();
        List<@Nullable String> texts = PlacedParts.partitionValues(name);
        for (int i = 0; i < partitions.size(); i++) {
            Field column = physical.field(partitions.get(i));
            String text = texts.get(i);
            // Without a zone, a reader would take the time to be in its own.
            boolean instant = text != null && column.type() == AtomicType.TIMESTAMP;
            values.put(column.name(), instant ? String.valueOf(text).replace(' ', 'T') + "Z" : text);
        }
        return values;
    }

    /** Deletes the files, whether or not they were finished. */
    public void abort() {
        try {
            close();
        } finally {
            place.discard();
        }
    }

    void end(boolean keeps) {
        if (keeps) {
            close();
        } else {
            abort();
        }
    }

    /** Frees the memory, and leaves the files. */
    @Override
    public void close() {
        parts.close();
    }
}
