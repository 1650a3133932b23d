package dev.sinter.files.parquet.scan;

import static dev.sinter.files.parquet.metadata.ThriftField.PAGE_CRC;

import dev.sinter.files.access.DataFile;
import dev.sinter.files.format.FileScan;
import dev.sinter.files.parquet.column.FileColumns;
import dev.sinter.files.parquet.metadata.Footer;
import dev.sinter.files.parquet.metadata.PhysicalType;
import dev.sinter.files.parquet.metadata.SchemaNode;
import dev.sinter.files.parquet.metadata.ThriftField.Struct;
import dev.sinter.files.parquet.metadata.ThriftReader;
import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ColumnStatistics;
import dev.sinter.table.FieldSelection;
import dev.sinter.table.ScanFilter;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.dictionary.Dictionary;
import java.io.Serializable;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One Parquet file as one query reads it. */
public final class ParquetScan implements FileScan {
    /** The most strings in a dictionary that spans a table. */
    static final int MOST_CODES = 4096;

    /** Planning looks at the chunks of no more row groups than this. */
    private static final int MOST_GROUPS_TO_LIST = 256;

    /** More than a usual page header takes. */
    private static final int PAGE_HEADER_BYTES = 16 << 10;

    /** A file whose footer has not been read has a morsel for each so many bytes. */
    private static final long MORSEL_BYTES = 4 << 20;

    /** The most chunks in a footer that is kept for the length of a query. Each takes about 250 bytes. */
    private static final long MOST_CHUNKS_KEPT = Runtime.getRuntime().maxMemory() / 128 / 250;

    private final DataFile file;
    private final Supplier<FileColumns> loader;
    private final Schema table;
    private final Map<Integer, Dictionary> coded;
    private final Map<Integer, FieldSelection> fields;

    private final RowPositions positions;

    /** Planning asks much of a few files. Their footers may be large, so the collector may take them back. */
    private volatile SoftReference<@Nullable FileColumns> loaded;

    /** Reads nothing yet: {@code loader} reads the footer whenever it is needed and not at hand. */
    public ParquetScan(DataFile file, Supplier<FileColumns> loader, Schema table) {
        this(file, loader, table, RowPositions.ALL);
    }

    /** A file of which some rows are deleted, or whose rows have ids. */
    public ParquetScan(DataFile file, Supplier<FileColumns> loader, Schema table, RowPositions positions) {
        this(file, loader, new SoftReference<>(null), table, positions, Map.of(), Map.of());
    }

    private ParquetScan(
            DataFile file,
            Supplier<FileColumns> loader,
            SoftReference<@Nullable FileColumns> loaded,
            Schema table,
            RowPositions positions,
            Map<Integer, Dictionary> coded,
            Map<Integer, FieldSelection> fields) {
        this.file = file;
        this.loader = loader;
        this.loaded = loaded;
        this.table = table;
        this.positions = positions;
        this.coded = coded;
        this.fields = fields;
    }

    private FileColumns columns() {
        FileColumns columns = loaded.get();
        if (columns == null) {
            columns = loader.get();
            loaded = new SoftReference<>(columns);
        }
        return columns;
    }

    @Override
    public long rowCount() {
        return columns().footer().rows();
    }

    @Override
    public boolean keepsToRowCount() {
        return true;
    }

    @Override
    public @Nullable ColumnStatistics estimate(int ordinal) {
        FileColumns columns = columns();
        Field field = table.field(ordinal);
        ChunkStatistics chunks = ChunkStatistics.of(columns, field);
        return chunks == null ? null : FooterEstimate.of(columns.footer(), chunks, field.type());
    }

    @Override
    public boolean addStrings(int ordinal, Dictionary.Interner strings, QueryContext context) {
        FileColumns columns = columns();
        SchemaNode leaf = columns.verbatimLeaf(table.field(ordinal));
        return leaf != null
                && leaf.physical() == PhysicalType.BYTE_ARRAY
                && columns.footer().rowGroups().size() <= MOST_GROUPS_TO_LIST
                && ChunkDictionaries.addAll(columns.footer(), leaf, strings, MOST_CODES, context);
    }

    @Override
    public boolean isOrdinary() {
        for (Field field : table.fields()) {
            if (!columns().isOrdinary(field)) {
                return false;
            }
        }
        return hasChecksums();
    }

    /** Without them, a reader that trusts a damaged page may give NULLs. The first page speaks for its writer. */
    private boolean hasChecksums() {
        Footer footer = columns().footer();
        if (footer.rows() == 0 || footer.leaves().isEmpty()) {
            return true;
        }
        long start = footer.rowGroups().get(0).chunks().get(0).start();
        if (start <= 0 || start >= footer.file().size()) {
            return false;
        }
        byte[] header = new byte[(int) Math.min(PAGE_HEADER_BYTES, footer.file().size() - start)];
        footer.file().read(start, header, 0, header.length);
        return new ThriftReader(header, 0, header.length).read(Struct.PAGE).has(PAGE_CRC);
    }

    @Override
    public FileScan coded(Map<Integer, Dictionary> dictionaries) {
        return new ParquetScan(file, loader, loaded, table, positions, dictionaries, fields);
    }

    @Override
    public FileScan withFields(Map<Integer, FieldSelection> columns) {
        return new ParquetScan(file, loader, loaded, table, positions, coded, columns);
    }

    /** A reader needs nothing but the footer, which must be sound. */
    @Override
    public @Nullable Serializable findings(List<Integer> ordinals, boolean divided, QueryContext context) {
        columns();
        return null;
    }

    @Override
    public boolean handles(ScanFilter filter) {
        return handles(filter, table);
    }

    /** The same for any file of a table. */
    public static boolean handles(ScanFilter filter, Schema table) {
        return !filter.advisory() && canTest(filter, table);
    }

    private static boolean canTest(ScanFilter filter, Schema table) {
        if (filter.ordinal() >= table.size()
                || (filter instanceof ScanFilter.ColumnComparison both && both.otherOrdinal() >= table.size())) {
            return false;
        }
        DataType type = table.field(filter.ordinal()).type();
        return filter instanceof ScanFilter.IsNull
                || filter instanceof ScanFilter.IsNotNull
                || filter instanceof ScanFilter.Text
                || type.layout().isInteger()
                || type.isFloating();
    }

    @Override
    public BatchSource read(List<Integer> ordinals, List<ScanFilter> filters, QueryContext context) {
        FileColumns columns = columns();
        BatchSource source = source(columns, ordinals, filters, context);
        Footer footer = columns.footer();
        return (long) footer.rowGroups().size() * footer.leaves().size() <= MOST_CHUNKS_KEPT
                ? source
                : new DeferredSource(source.morsels(), () -> source(columns(), ordinals, filters, context));
    }

    @Override
    public BatchSource readLater(List<Integer> ordinals, List<ScanFilter> filters, QueryContext context) {
        return new DeferredSource(Math.toIntExact(file.size() / MORSEL_BYTES + 1), () -> {
            FileColumns known = loaded.get();
            return source(known != null ? known : loader.get(), ordinals, filters, context);
        });
    }

    private BatchSource source(
            FileColumns columns, List<Integer> ordinals, List<ScanFilter> filters, QueryContext context) {
        List<ScanFilter> testable = new ArrayList<>();
        for (ScanFilter filter : filters) {
            if (canTest(filter, table)) {
                testable.add(filter);
            }
        }
        return new RowGroupSource(columns, table, positions, ordinals, coded, fields, testable, context);
    }
}
