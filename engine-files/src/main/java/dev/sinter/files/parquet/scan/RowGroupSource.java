package dev.sinter.files.parquet.scan;

import dev.sinter.files.parquet.column.FileColumns;
import dev.sinter.files.parquet.metadata.RowGroupMetadata;
import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.table.FieldSelection;
import dev.sinter.table.ScanFilter;
import dev.sinter.types.Field;
import dev.sinter.types.Layout;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.dictionary.Dictionary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The row groups of a file that statistics do not rule out, as morsels. */
final class RowGroupSource implements BatchSource {
    /** Some rows of a group, from one up to another. */
    record Morsel(RowGroupMetadata group, long from, long to) {}

    /** A part of a row group is no shorter, since its reader may have to decompress a page that another needs too. */
    private static final int LEAST_ROWS_OF_A_PART = 200_000;

    final FileColumns columns;
    final Schema table;
    final RowPositions positions;
    final List<Integer> ordinals;
    final Map<Integer, Dictionary> coded;
    final Map<Integer, FieldSelection> fields;
    final List<ScanFilter> filters;
    final QueryContext context;

    /** One for each filter. */
    final List<@Nullable ChunkStatistics> statistics = new ArrayList<>();

    /** The position in the file of each group's first row. */
    final long[] firstRows;

    private final List<SoughtValues> sought = new ArrayList<>();
    private final List<Morsel> morsels = new ArrayList<>();

    RowGroupSource(
            FileColumns columns,
            Schema table,
            RowPositions positions,
            List<Integer> ordinals,
            Map<Integer, Dictionary> coded,
            Map<Integer, FieldSelection> fields,
            List<ScanFilter> filters,
            QueryContext context) {
        this.columns = columns;
        this.table = table;
        this.positions = positions;
        this.ordinals = ordinals;
        this.coded = coded;
        this.fields = fields;
        this.filters = filters;
        this.context = context;
        for (ScanFilter filter : filters) {
            Field field = table.field(filter.ordinal());
            statistics.add(ChunkStatistics.of(columns, field));
            SoughtValues values = SoughtValues.of(VectorFilter.withoutWrapper(filter), columns, field);
            if (values != null) {
                sought.add(values);
            }
        }
        List<RowGroupMetadata> groups = new ArrayList<>();
        firstRows = new long[columns.footer().rowGroups().size() + 1];
        for (RowGroupMetadata group : columns.footer().rowGroups()) {
            firstRows[group.index() + 1] = firstRows[group.index()] + group.rows();
            if (group.rows() > 0 && mayPass(group, false)) {
                groups.add(group);
            }
        }
        int threads = context.settings().threads();
        long mostParts = threads > 1 && groups.size() < 2 * threads && isFlat() ? threads : 1;
        for (RowGroupMetadata group : groups) {
            long parts = Math.max(1, Math.min(mostParts, group.rows() / LEAST_ROWS_OF_A_PART));
            long length = group.rows() / parts;
            for (long part = 0; part < parts; part++) {
                morsels.add(new Morsel(group, part * length, part == parts - 1 ? group.rows() : (part + 1) * length));
            }
        }
    }

    /** Only in flat columns can rows be passed over without decoding them. */
    private boolean isFlat() {
        for (int ordinal : ordinals) {
            if (ordinal < table.size() && table.field(ordinal).type().layout() == Layout.NESTED) {
                return false;
            }
        }
        return true;
    }

    /** A worker's last look before it reads a group, at what has changed since the scan began or takes a read. */
    boolean isWorthReading(RowGroupMetadata group) {
        for (SoughtValues values : sought) {
            if (!values.mayBeIn(group)) {
                return false;
            }
        }
        return mayPass(group, true);
    }

    /** Asks the statistics about the filters that tighten as the scan goes on, or about the others. */
    private boolean mayPass(RowGroupMetadata group, boolean tightening) {
        for (int i = 0; i < filters.size(); i++) {
            ScanFilter filter = VectorFilter.withoutWrapper(filters.get(i));
            ChunkStatistics chunks = statistics.get(i);
            if ((filter instanceof ScanFilter.Threshold) == tightening
                    && chunks != null
                    && !chunks.mayPass(filter, group)) {
                return false;
            }
        }
        return true;
    }

    Morsel morsel(int index) {
        return morsels.get(index);
    }

    @Override
    public int morsels() {
        return morsels.size();
    }

    @Override
    public BatchIterator newIterator() {
        return new RowGroupIterator(this);
    }
}
