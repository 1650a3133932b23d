package dev.sinter.files.delta.scan;

import dev.sinter.context.Cancellation;
import dev.sinter.expression.Literal;
import dev.sinter.files.FileBatches;
import dev.sinter.files.FilePart;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.delta.log.AddFile;
import dev.sinter.files.delta.log.DeltaSnapshot;
import dev.sinter.files.delta.log.TableMetadata;
import dev.sinter.files.format.FileScan;
import dev.sinter.files.parquet.scan.ParquetScan;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.query.QueryContext;
import dev.sinter.source.SourceFilter;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ColumnStatistics;
import dev.sinter.table.FieldSelection;
import dev.sinter.table.FileProperty;
import dev.sinter.table.Pushdown;
import dev.sinter.table.ScanColumn;
import dev.sinter.table.ScanDescription;
import dev.sinter.table.ScanFilter;
import dev.sinter.table.ScanRequest;
import dev.sinter.table.TableSource;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.types.TextLimit;
import dev.sinter.vector.Value;
import dev.sinter.vector.dictionary.Dictionary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Some data files of a Delta table as one query sees them. Its columns are the table's, then the rows' ids if they were asked
 * for, and then the properties of files if those were. Its morsels are in the order of the files and their rows.
 */
public final class DeltaScan implements TableSource {
    /** The last column of {@link #withRowIds}. */
    public static final Field ROW_ID = new Field("_row_id", AtomicType.LONG, false);

    private final DataFileReader reader;
    private final Cancellation cancellation;
    private final List<Integer> partitions;
    private final int allFiles;

    // Each of these is set before a copy is handed out.
    private List<Member> members;
    private Schema schema;
    private int idOrdinal = -1;
    private List<String> partitionFilters = List.of();
    private Map<Integer, FieldSelection> fields = Map.of();

    private @Nullable FileSample sample;

    /** A file with its partition values, and after them its properties if the scan has those. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Member(ScannedFile file, Value[] values) {}

    /** {@code planning} gives the session's settings, and stops the reading of footers. */
    public DeltaScan(
            Path root, TableMetadata metadata, List<ScannedFile> files, FileAccess access, QueryContext planning) {
        reader = new DataFileReader(root, metadata, access, planning.settings());
        cancellation = planning.cancellation();
        partitions = metadata.partitionOrdinals();
        allFiles = files.size();
        schema = reader.columns;
        PartitionValues values =
                new PartitionValues(root, metadata, planning.settings().timeZone());
        members = new ArrayList<>(files.size());
        for (ScannedFile file : files) {
            members.add(new Member(file, values.of(file.file())));
        }
    }

    private DeltaScan(DeltaScan same) {
        reader = same.reader;
        cancellation = same.cancellation;
        partitions = same.partitions;
        allFiles = same.allFiles;
        members = same.members;
        schema = same.schema;
        idOrdinal = same.idOrdinal;
        partitionFilters = same.partitionFilters;
        fields = same.fields;
    }

    /** All files of a snapshot, whose rows have the ids of {@link ScannedFile#id}. */
    public static DeltaScan of(DeltaSnapshot snapshot, FileAccess access, QueryContext planning) {
        return new DeltaScan(snapshot.root(), snapshot.metadata(), filesOf(snapshot), access, planning);
    }

    public static List<ScannedFile> filesOf(DeltaSnapshot snapshot) {
        List<ScannedFile> files = new ArrayList<>(snapshot.files().size());
        for (AddFile file : snapshot.files()) {
            files.add(new ScannedFile(file, null, ScannedFile.id(files.size(), 0)));
        }
        return files;
    }

    /** This scan of the table's columns, with the rows' ids after them. */
    public DeltaScan withRowIds() {
        DeltaScan copy = new DeltaScan(this);
        copy.schema = new Schema(LogicalPlan.concat(reader.columns.fields(), List.of(ROW_ID)));
        copy.idOrdinal = reader.columns.size();
        return copy;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    private int firstProperty() {
        return reader.columns.size() + (idOrdinal < 0 ? 0 : 1);
    }

    @Override
    public int ordinalOf(FileProperty property) {
        return firstProperty() + property.position();
    }

    @Override
    public TableSource with(FileProperty property) {
        if (schema.size() > firstProperty()) {
            return this;
        }
        List<Field> columns = new ArrayList<>(schema.fields());
        for (FileProperty each : FileProperty.values()) {
            columns.add(each.field());
        }
        DeltaScan copy = new DeltaScan(this);
        copy.schema = new Schema(columns);
        copy.members = members.stream()
                .map(member -> new Member(member.file, partOf(member).withProperties().values))
                .toList();
        return copy;
    }

    private FilePart partOf(Member member) {
        return new FilePart(reader.describe(member.file.file()), member.values);
    }

    /** A column's position among the values of a member, or -1. */
    private int valueIndex(int ordinal) {
        int property = ordinal - firstProperty();
        return property < 0
                ? partitions.indexOf(ordinal)
                : property < FileProperty.ROW_INDEX.position() ? partitions.size() + property : -1;
    }

    @Override
    public List<Integer> partitionOrdinals() {
        List<Integer> ordinals = new ArrayList<>(partitions);
        for (int ordinal = firstProperty(); ordinal < schema.size() && valueIndex(ordinal) >= 0; ordinal++) {
            ordinals.add(ordinal);
        }
        return ordinals;
    }

    @Override
    public DeltaScan pruned(String condition, Predicate<Value[]> test) {
        IdentityHashMap<Value[], Boolean> verdicts = new IdentityHashMap<>();
        DeltaScan copy = new DeltaScan(this);
        copy.members = members.stream()
                .filter(member -> verdicts.computeIfAbsent(member.values, test::test))
                .toList();
        copy.partitionFilters = LogicalPlan.concat(partitionFilters, List.of(condition));
        return copy;
    }

    @Override
    public DeltaScan withFields(Map<Integer, FieldSelection> columns) {
        Map<Integer, FieldSelection> partial = new HashMap<>(columns);
        partial.values().removeIf(FieldSelection::all);
        if (partial.equals(fields)) {
            return this;
        }
        DeltaScan copy = new DeltaScan(this);
        copy.fields = partial;
        return copy;
    }

    private synchronized FileSample sample() {
        if (sample == null) {
            sample = new FileSample(members.stream().map(Member::file).toList(), reader, cancellation);
        }
        return sample;
    }

    @Override
    public long rowCount() {
        return sample().rowCount;
    }

    /** It opens no file, since conditions on partitions may yet rule that out. */
    @Override
    public synchronized long maxRows() {
        return sample == null ? Long.MAX_VALUE : sample.maxRows();
    }

    private boolean isStored(int ordinal) {
        return ordinal < reader.columns.size() && !partitions.contains(ordinal);
    }

    @Override
    public @Nullable ColumnStatistics estimate(int ordinal) {
        DataType type = schema.field(ordinal).type();
        int index = valueIndex(ordinal);
        if (index < 0) {
            return isStored(ordinal) ? sample().estimate(ordinal, type) : null;
        }
        long distinct = members.stream()
                .map(member -> new Literal(member.values[index], type))
                .distinct()
                .count();
        return new ColumnStatistics(0, distinct, null, null, false, false, Long.BYTES);
    }

    @Override
    public @Nullable Dictionary collectDictionary(int ordinal, QueryContext context) {
        return isStored(ordinal) ? sample().dictionary(ordinal, context) : null;
    }

    @Override
    public Pushdown pushdown(ScanFilter kernel) {
        return isInFiles(kernel) && ParquetScan.handles(kernel, reader.columns) && !isPadded(kernel.ordinal())
                ? Pushdown.EXACT
                : Pushdown.INEXACT;
    }

    private boolean isPadded(int ordinal) {
        TextLimit limit = schema.field(ordinal).limit();
        return limit != null && limit.padded();
    }

    private boolean isInFiles(ScanFilter kernel) {
        return isStored(kernel.ordinal())
                && (!(kernel instanceof ScanFilter.ColumnComparison both) || isStored(both.otherOrdinal()));
    }

    /** Such a condition may rule out whole files. */
    @Override
    public Pushdown pushdown(SourceFilter filter) {
        return Pushdown.INEXACT;
    }

    /** A filter on codes would not fit the strings that the files hold. */
    @Override
    public boolean takesRuntimeFilters(ScanColumn column) {
        return !column.codes();
    }

    private List<Member> unskipped(List<ScanFilter> kernels, List<SourceFilter> filters, Cancellation stop) {
        // Such a filter goes by names, and a column of the table may have that of a file's property.
        boolean namesRepeat =
                schema.fields().stream().map(Field::name).distinct().count() < schema.size();
        FileSkipping skipping = new FileSkipping(reader.metadata, kernels, namesRepeat ? List.of() : filters);
        List<Member> kept = new ArrayList<>();
        for (Member member : members) {
            stop.check();
            boolean fails = false;
            for (ScanFilter kernel : kernels) {
                int index = valueIndex(kernel.ordinal());
                fails |= index >= 0
                        && FilePart.fails(
                                kernel,
                                member.values[index],
                                schema.field(kernel.ordinal()).type().layout());
            }
            if (!fails && skipping.mayPass(member.file.file())) {
                kept.add(member);
            }
        }
        return kept;
    }

    @Override
    public BatchSource scan(ScanRequest request, QueryContext context) {
        Map<Integer, Dictionary> coded = new HashMap<>();
        for (ScanColumn column : request.columns()) {
            if (column.dictionary() != null) {
                coded.put(column.ordinal(), column.dictionary());
            }
        }
        List<Member> read = unskipped(request.kernels(), request.filters(), context.cancellation());
        List<ScanFilter> kernels =
                request.kernels().stream().filter(this::isInFiles).toList();
        List<Integer> columns = inFiles(request.ordinals());
        BatchSource[] sources = new BatchSource[read.size()];
        context.workers().forEach(sources.length, i -> {
            context.cancellation().check();
            FileScan scan =
                    reader.open(read.get(i).file, idOrdinal).coded(coded).withFields(fields);
            sources[i] = sources.length > FileSample.MOST_FILES
                    ? scan.readLater(columns, kernels, context)
                    : scan.read(columns, kernels, context);
        });
        List<FilePart> parts = read.stream().map(this::partOf).toList();
        return new FileBatches(this::valueIndex, schema, request.ordinals(), parts, sources);
    }

    private List<Integer> inFiles(List<Integer> ordinals) {
        return ordinals.stream().filter(ordinal -> valueIndex(ordinal) < 0).toList();
    }

    @Override
    public String describe() {
        return "delta " + reader.root;
    }

    @Override
    public String explain(ScanDescription scan) {
        int read = unskipped(List.of(), scan.filters(), new Cancellation()).size();
        return "FileScan " + describe() + " " + scan.output() + " Files: " + read + " of " + allFiles
                + ", PartitionFilters: " + partitionFilters + ", "
                + scan.filtersAndSchema(schema, inFiles(scan.used()));
    }
}
