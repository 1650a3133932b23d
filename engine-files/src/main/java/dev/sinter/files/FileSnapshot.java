package dev.sinter.files;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Literal;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.format.FileScan;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.query.QueryContext;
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
import dev.sinter.types.Field;
import dev.sinter.types.Layout;
import dev.sinter.types.Schema;
import dev.sinter.vector.Value;
import dev.sinter.vector.dictionary.Dictionary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A table's files as one query sees them, less those that conditions on partition columns rule out. */
final class FileSnapshot implements TableSource {
    /** Estimates rest on so many files at most. */
    private static final int SAMPLED_FILES = 16;

    /** A bound on the rows is never lower, so that no plan does without reading the files. */
    private static final long LEAST_MAX_ROWS = 1 << 20;

    private final FileTable table;
    private final FileDecoder decoder;
    private final Cancellation cancellation;
    private final Schema schema;
    private final List<DataFile> listed;
    private final List<FilePart> parts;
    private final List<String> partitionFilters;
    private final Map<Integer, FieldSelection> fields;
    private @Nullable List<FileScan> sample;
    private long rowCount;

    FileSnapshot(
            FileTable table,
            Cancellation cancellation,
            Schema schema,
            List<DataFile> listed,
            List<FilePart> parts,
            List<String> partitionFilters) {
        this(table, cancellation, schema, listed, parts, partitionFilters, Map.of());
    }

    private FileSnapshot(
            FileTable table,
            Cancellation cancellation,
            Schema schema,
            List<DataFile> listed,
            List<FilePart> parts,
            List<String> partitionFilters,
            Map<Integer, FieldSelection> fields) {
        this.fields = fields;
        this.table = table;
        this.decoder = table.decoder();
        this.cancellation = cancellation;
        this.schema = schema;
        this.listed = listed;
        this.parts = parts;
        this.partitionFilters = partitionFilters;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public List<Integer> partitionOrdinals() {
        List<Integer> ordinals = new ArrayList<>();
        for (Field column : table.partitionFields()) {
            ordinals.add(schema().fields().indexOf(column));
        }
        for (int ordinal = table.schema().size(); ordinal < schema.size() && !isRowIndex(ordinal); ordinal++) {
            ordinals.add(ordinal);
        }
        return ordinals;
    }

    @Override
    public @Nullable TableSource with(FileProperty property) {
        if (ordinalOf(property) < schema.size()) {
            return this;
        }
        if (property == FileProperty.ROW_INDEX && !decoder.numbersRows()) {
            return null;
        }
        List<Field> columns = new ArrayList<>(table.schema().fields());
        for (FileProperty each : FileProperty.values()) {
            if (each != FileProperty.ROW_INDEX || each == property) {
                columns.add(each.field());
            }
        }
        List<FilePart> described = new ArrayList<>(parts);
        if (schema.size() == table.schema().size()) {
            described.replaceAll(FilePart::withProperties);
        }
        return new FileSnapshot(table, cancellation, new Schema(columns), listed, described, partitionFilters);
    }

    @Override
    public int ordinalOf(FileProperty property) {
        return table.schema().size() + property.position();
    }

    private boolean isRowIndex(int ordinal) {
        return ordinal >= table.schema().size() && ordinal == ordinalOf(FileProperty.ROW_INDEX);
    }

    /** Whether a scan may be asked for its rows' positions, and then has to give every row. */
    boolean numbersRows() {
        return isRowIndex(schema.size() - 1);
    }

    @Override
    public FileSnapshot pruned(String condition, Predicate<Value[]> test) {
        IdentityHashMap<Value[], Boolean> verdicts = new IdentityHashMap<>();
        List<FilePart> kept = new ArrayList<>();
        for (FilePart part : parts) {
            if (verdicts.computeIfAbsent(part.values, test::test)) {
                kept.add(part);
            }
        }
        return new FileSnapshot(
                table, cancellation, schema, listed, kept, LogicalPlan.concat(partitionFilters, List.of(condition)));
    }

    @Override
    public TableSource withFields(Map<Integer, FieldSelection> columns) {
        Map<Integer, FieldSelection> partial = new HashMap<>(columns);
        partial.values().removeIf(FieldSelection::all);
        return partial.equals(fields)
                ? this
                : new FileSnapshot(table, cancellation, schema, listed, parts, partitionFilters, partial);
    }

    @Override
    public synchronized long rowCount() {
        sample();
        return rowCount;
    }

    /** It opens no file, since conditions on partitions may yet rule that out. */
    @Override
    public synchronized long maxRows() {
        if (sample == null || sample.size() < parts.size()) {
            return Long.MAX_VALUE;
        }
        double rows = 0;
        for (FileScan scan : sample) {
            rows += scan.keepsToRowCount() ? (double) scan.rowCount() : Double.POSITIVE_INFINITY;
        }
        return rows <= Integer.MAX_VALUE ? Math.max(LEAST_MAX_ROWS, (long) rows) : Long.MAX_VALUE;
    }

    /** Opens files that lie evenly apart, and scales their rows by the bytes of all. */
    private synchronized List<FileScan> sample() {
        if (sample == null) {
            List<FilePart> chosen = new ArrayList<>();
            int count = Math.min(SAMPLED_FILES, parts.size());
            for (int i = 0; i < count; i++) {
                chosen.add(parts.get((int) ((long) i * parts.size() / count)));
            }
            decoder.check(filesOf(parts), listed, table.planningContext(cancellation));
            List<FileScan> scans = new ArrayList<>();
            long rows = 0;
            for (FilePart part : chosen) {
                FileScan scan = part.open(decoder);
                long own = part.rowCount(decoder);
                if (scan != null && own >= 0) {
                    scans.add(scan);
                    rows += own;
                }
            }
            rowCount = (long) (rows * ((bytesOf(parts) + 1.0) / (bytesOf(chosen) + 1.0)));
            sample = scans;
        }
        return sample;
    }

    private static long bytesOf(List<FilePart> files) {
        long bytes = 0;
        for (FilePart part : files) {
            bytes += part.file.size();
        }
        return bytes;
    }

    private static List<DataFile> filesOf(List<FilePart> some) {
        List<DataFile> files = new ArrayList<>(some.size());
        for (FilePart part : some) {
            files.add(part.file);
        }
        return files;
    }

    @Override
    public @Nullable ColumnStatistics estimate(int ordinal) {
        if (isRowIndex(ordinal)) {
            return null;
        }
        return table.partitionIndex(ordinal) >= 0
                ? new ColumnStatistics(0, partitionValues(ordinal), null, null, false, false, Long.BYTES)
                : SampledEstimate.of(sample(), ordinal, schema().field(ordinal).type(), rowCount());
    }

    private long partitionValues(int ordinal) {
        Set<Literal> values = new HashSet<>();
        for (FilePart part : parts) {
            values.add(new Literal(
                    part.values[table.partitionIndex(ordinal)],
                    schema().field(ordinal).type()));
        }
        return values.size();
    }

    @Override
    public Pushdown pushdown(ScanFilter kernel) {
        return handles(kernel) ? Pushdown.EXACT : Pushdown.INEXACT;
    }

    /** A filter on codes would not fit the strings that the files hold. */
    @Override
    public boolean takesRuntimeFilters(ScanColumn column) {
        return !column.codes();
    }

    private boolean handles(ScanFilter filter) {
        if (testsPartition(filter) || numbersRows()) {
            return false;
        }
        sample();
        for (FilePart part : parts) {
            FileScan scan = part.open(decoder);
            if (scan != null && !scan.handles(filter)) {
                return false;
            }
        }
        return true;
    }

    private boolean testsPartition(ScanFilter filter) {
        return table.partitionIndex(filter.ordinal()) >= 0
                || (filter instanceof ScanFilter.ColumnComparison both
                        && table.partitionIndex(both.otherOrdinal()) >= 0);
    }

    @Override
    public @Nullable Dictionary collectDictionary(int ordinal, QueryContext context) {
        if (table.partitionIndex(ordinal) >= 0 || sample().size() < parts.size()) {
            return null;
        }
        return SampledEstimate.dictionary(sample(), ordinal, context);
    }

    @Override
    public BatchSource scan(ScanRequest request, QueryContext context) {
        List<Integer> ordinals = request.ordinals();
        Map<Integer, Dictionary> coded = new HashMap<>();
        for (ScanColumn column : request.columns()) {
            if (column.dictionary() != null) {
                coded.put(column.ordinal(), column.dictionary());
            }
        }
        List<FilePart> read = new ArrayList<>(parts);
        List<ScanFilter> inFiles = new ArrayList<>();
        for (ScanFilter filter : request.kernels()) {
            int index = table.partitionIndex(filter.ordinal());
            if (index >= 0) {
                Layout layout = schema().field(filter.ordinal()).type().layout();
                read.removeIf(part -> FilePart.fails(filter, part.values[index], layout));
            } else if (!testsPartition(filter)) {
                inFiles.add(filter);
            }
        }
        List<Integer> columns = new ArrayList<>(ordinals);
        columns.removeIf(ordinal -> table.partitionIndex(ordinal) >= 0);
        decoder.check(filesOf(read), listed, context);
        decoder.checkColumns(columns);
        BatchSource[] sources = new BatchSource[read.size()];
        context.workers().forEach(sources.length, i -> {
            context.cancellation().check();
            FileScan scan = read.get(i).open(decoder);
            try {
                if (scan != null) {
                    FileScan narrowed = scan.coded(coded).withFields(fields);
                    // How much of a corrupt file is read must not depend on how it is cut.
                    narrowed = sources.length == 1 && !decoder.tolerance().corruptFiles() ? narrowed.alone() : narrowed;
                    sources[i] = sources.length > SAMPLED_FILES
                            ? narrowed.readLater(columns, inFiles, context)
                            : narrowed.read(columns, inFiles, context);
                }
            } catch (SinterException e) {
                if (!decoder.tolerance().ignores(e)) {
                    throw e;
                }
            }
        });
        return new FileBatches(table::partitionIndex, decoder.tolerance(), schema, ordinals, read, sources);
    }

    FileTable table() {
        return table;
    }

    List<FilePart> parts() {
        return parts;
    }

    /** Fails if the files no longer fit the table's columns. */
    void check(QueryContext context) {
        decoder.check(filesOf(parts), listed, context);
    }

    @Override
    public String describe() {
        return decoder.formatName() + " " + table.index().place();
    }

    @Override
    public String explain(ScanDescription scan) {
        List<Integer> columns = new ArrayList<>(scan.used());
        columns.removeIf(ordinal -> table.partitionIndex(ordinal) >= 0);
        return "FileScan " + describe() + " " + scan.output() + " Files: " + parts.size() + " of " + listed.size()
                + ", PartitionFilters: " + partitionFilters + ", " + scan.filtersAndSchema(schema, columns);
    }
}
