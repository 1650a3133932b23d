package dev.sinter.files.csv;

import dev.sinter.SinterException;
import dev.sinter.context.Settings;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.csv.QuoteTracker.State;
import dev.sinter.files.format.FileScan;
import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ScanFilter;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchIterator;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One file as one query reads it: which field stands for each of the table's columns, and how it is spelled. */
final class CsvScan implements FileScan {
    /** The field of a column that the file lacks. */
    static final int ABSENT = -1;

    /** The field of the column for corrupt records. */
    static final int CORRUPT = -2;

    private static final String BY_POSITION =
            "to match them by position all the same, set the option `enforceSchema` to true, or `mode` or the setting read_mode to PERMISSIVE";

    private final CsvFormat format;
    private final DataFile data;
    private final Schema table;
    private final CsvOptions options;
    private final int rangeBytes;
    private final int corruptOrdinal;

    /** Unless the file was surveyed whole. */
    private final CsvGuess.@Nullable Check check;

    private final boolean alone;

    CsvScan(
            CsvFormat format,
            DataFile data,
            Schema table,
            CsvOptions options,
            int rangeBytes,
            CsvGuess.@Nullable Check check,
            boolean alone) {
        this.check = check;
        this.alone = alone;
        this.format = format;
        this.data = data;
        this.table = table;
        this.options = options;
        this.rangeBytes = rangeBytes;
        int corrupt = -1;
        for (int i = 0; options.schemaGiven && i < table.size(); i++) {
            corrupt = table.field(i).name().equalsIgnoreCase(options.corruptColumn) ? i : corrupt;
        }
        corruptOrdinal = corrupt;
    }

    @Override
    public long rowCount() {
        long known = format.knownRows(data);
        if (known >= 0 || options.detect || !options.schemaGiven) {
            return known >= 0 ? known : data.size() / (8L * Math.max(1, table.size()));
        }
        return survey(QueryContext.serial(Settings.defaults())).layout().rows();
    }

    @Override
    public FileScan alone() {
        return new CsvScan(format, data, table, options, rangeBytes, check, true);
    }

    @Override
    public BatchSource read(List<Integer> ordinals, List<ScanFilter> filters, QueryContext context) {
        FileProfile survey = survey(context);
        CsvFile file = check != null
                ? check.profiler.file.forAnotherPass()
                : new CsvFile(
                        survey.text(),
                        survey.layout(),
                        rangeBytes,
                        false,
                        alone && CsvFile.relays(rangeBytes, context));
        return rows(file, columns(survey, ordinals), context);
    }

    @Override
    public Serializable findings(List<Integer> ordinals, boolean divided, QueryContext context) {
        FileProfile survey = survey(context);
        CsvIterator.Columns columns = columns(survey, ordinals);
        List<State> states = divided
                ? new CsvFile(survey.text(), survey.layout(), rangeBytes).allStates(context.cancellation())
                : List.of(State.RECORD_START);
        return SniffResult.of(survey.layout(), states, columns, options);
    }

    @Override
    public FileScan knowing(Serializable findings) {
        SniffResult known = (SniffResult) findings;
        return new FileScan() {
            @Override
            public long rowCount() {
                return known.layout().rows();
            }

            @Override
            public BatchSource read(List<Integer> ordinals, List<ScanFilter> filters, QueryContext context) {
                CsvFile file = new CsvFile(new CsvText(data, options), known.layout(), rangeBytes);
                file.adoptStates(known.states());
                return rows(file, known.toColumns(table, ordinals, options), context);
            }
        };
    }

    private CsvIterator.Columns columns(FileProfile survey, List<Integer> ordinals) {
        int[] fields = match(survey);
        List<InferredColumn> readings = format.readings(survey);
        ColumnFormat[] spellings = new ColumnFormat[table.size()];
        for (int i = 0; i < spellings.length; i++) {
            boolean surveyed = fields[i] >= 0 && !survey.profiles().isEmpty();
            spellings[i] = surveyed ? readings.get(fields[i]).spelling() : ColumnFormat.numbers(options.decimalMark);
        }
        for (int ordinal : ordinals) {
            ColumnFormat.Doubt doubt = spellings[ordinal].doubt();
            Field field = table.field(ordinal);
            if (doubt != null && field.type() != AtomicType.STRING) {
                throw new SinterException(
                        doubt.sqlState(),
                        "Ambiguous CSV in "
                                + survey.text().place(doubt.witness().position()) + ", column " + (fields[ordinal] + 1)
                                + " (`" + field.name() + "`): '"
                                + doubt.witness().value() + "' " + doubt.reason());
            }
        }
        return new CsvIterator.Columns(table, fields, spellings, ordinals);
    }

    private BatchSource rows(CsvFile file, CsvIterator.Columns columns, QueryContext context) {
        CsvOptions.Mode mode = options.mode != null
                ? options.mode
                : corruptOrdinal >= 0 ? CsvOptions.Mode.PERMISSIVE : CsvOptions.Mode.FAILFAST;
        return new BatchSource() {
            @Override
            public int morsels() {
                return file.ranges();
            }

            @Override
            public BatchIterator newIterator() {
                return new CsvIterator(file, columns, options, mode, check, context);
            }
        };
    }

    private FileProfile survey(QueryContext context) {
        FileProfile model = format.model();
        int inferred = model == null ? 0 : model.layout().width();
        return format.survey(
                data,
                options.schemaGiven ? Math.max(1, table.size() - (corruptOrdinal < 0 ? 0 : 1)) : inferred,
                context);
    }

    /** Spark reads a file under another's header, whatever its own says. That mixes columns up, so it must be asked for. */
    private List<String> namesOf(FileProfile survey) {
        FileProfile model = format.model();
        if (model == null || survey.layout().width() == 0) {
            return survey.names();
        }
        boolean checks = options.enforceSchema == null ? !options.isLenient() : !options.enforceSchema;
        for (int i = 0; checks && i < model.names().size(); i++) {
            if (!model.names().get(i).equalsIgnoreCase(survey.names().get(i))) {
                throw new SinterException(
                        Tokenizer.BAD_FORMAT,
                        "The header of " + data.path() + ", " + survey.layout().header() + ", differs from that of "
                                + model.text().data.path() + "; to match columns by name, use FROM 'path' or `file`; "
                                + BY_POSITION);
            }
        }
        return model.names();
    }

    /** The field of each column: by name, unless the user listed the columns. */
    int[] match(FileProfile survey) {
        boolean headed = options.schemaGiven && !survey.layout().header().isEmpty();
        List<String> names = headed ? survey.layout().header() : namesOf(survey);
        Map<String, Integer> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (int i = 0; i < names.size(); i++) {
            byName.putIfAbsent(options.schemaGiven ? names.get(i).strip() : names.get(i), i);
        }
        int[] named = new int[table.size()];
        int[] placed = new int[table.size()];
        int width = 0;
        boolean allNamed = true;
        for (int i = 0; i < named.length; i++) {
            named[i] = i == corruptOrdinal
                    ? CORRUPT
                    : byName.getOrDefault(table.field(i).name(), ABSENT);
            placed[i] = i == corruptOrdinal ? CORRUPT : width++;
            allNamed &= named[i] != ABSENT;
        }
        if (!options.schemaGiven || survey.layout().width() == 0 || (options.detect && headed && allNamed)) {
            return named;
        }
        boolean checks =
                headed && (options.enforceSchema == null ? allNamed && !options.isLenient() : !options.enforceSchema);
        if (checks && (!Arrays.equals(named, placed) || (options.enforceSchema != null && names.size() != width))) {
            throw new SinterException(
                    Tokenizer.BAD_FORMAT,
                    "The header of " + data.path() + ", " + names
                            + ", does not list the schema's columns in their order; " + BY_POSITION);
        }
        if (options.detect && survey.names().size() != width) {
            throw new SinterException(
                    Tokenizer.BAD_FORMAT,
                    data.path() + " has " + survey.names().size() + " columns, but the schema has " + width);
        }
        return placed;
    }
}
