package dev.sinter.files.csv;

import dev.sinter.SinterException;
import dev.sinter.context.Workers;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.format.FileFormat;
import dev.sinter.files.format.FileScan;
import dev.sinter.files.format.FormatRequest;
import dev.sinter.files.format.SchemaGuess;
import dev.sinter.query.QueryContext;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** CSV files, read with Spark's defaults or with everything detected. */
public final class CsvFormat implements FileFormat {
    private static final int RANGE_BYTES = 4 << 20;

    private final CsvOptions options;
    private final int rangeBytes;

    /** The latest survey of each file, so that only one that has changed is looked at again. */
    private final Map<Path, FileProfile> surveys = new ConcurrentHashMap<>();

    /** If it only guesses: the files of which it has surveyed just a sample. */
    private final @Nullable Map<DataFile, SampledFile> sampled;

    /** Whether it guesses for a table of one file. */
    private final boolean oneFile;

    private volatile InferredColumn.Evidence evidence = InferredColumn.Evidence.NONE;

    /** The file whose columns the others have by position, as in Spark; or null if they are matched by name. */
    private volatile @Nullable FileProfile model;

    public CsvFormat(FormatRequest request) {
        this(request, RANGE_BYTES);
    }

    CsvFormat(FormatRequest request, int rangeBytes) {
        this(new CsvOptions(request), rangeBytes, null, false);
    }

    private CsvFormat(
            CsvOptions options, int rangeBytes, @Nullable Map<DataFile, SampledFile> sampled, boolean oneFile) {
        this.options = options;
        this.rangeBytes = rangeBytes;
        this.sampled = sampled;
        this.oneFile = oneFile;
    }

    /** Infers the columns as ever, with a format of its own that takes a sample's profile for that of a large file. */
    @Override
    public @Nullable SchemaGuess guess(List<DataFile> files, QueryContext context) {
        boolean large = false;
        for (DataFile file : files) {
            large |= !SampledFile.isSmall(CsvText.estimatedSize(file, options), rangeBytes);
        }
        if (!large || options.isLenient() || !(options.detect || options.inferSchema)) {
            return null;
        }
        Map<DataFile, SampledFile> samples = new ConcurrentHashMap<>();
        CsvFormat guessing = new CsvFormat(options, rangeBytes, samples, files.size() == 1);
        try {
            return new CsvGuess(guessing, files, guessing.inferTogether(files, context), samples, null);
        } catch (SinterException leftToTheSurvey) {
            return null;
        }
    }

    /** This format, with the profiles of sampled files as they are by now. */
    CsvFormat knowing(Map<DataFile, SampledFile> samples) {
        CsvFormat now = new CsvFormat(options, rangeBytes, null, oneFile);
        now.surveys.putAll(surveys);
        for (Map.Entry<DataFile, SampledFile> sample : samples.entrySet()) {
            now.surveys.put(sample.getKey().path(), sample.getValue().profile(options));
        }
        return now;
    }

    @Override
    public Schema infer(DataFile file, QueryContext context) {
        return inferTogether(List.of(file), context);
    }

    /** All values are text at heart, so any two files' columns have a type in common. */
    @Override
    public Schema inferTogether(List<DataFile> files, QueryContext context) {
        FileProfile[] all = new FileProfile[files.size()];
        FileProfile leader = findModel(files, context);
        int width = leader == null ? 0 : leader.layout().width();
        boolean many = files.size() >= 2 * context.workers().threads();
        QueryContext inner = many ? context.serially() : context;
        (many ? context.workers() : Workers.SERIAL)
                .forEach(all.length, i -> all[i] = survey(files.get(i), width, inner));
        InferredColumn.Evidence shared = InferredColumn.Evidence.NONE;
        for (FileProfile survey : all) {
            shared = shared.and(survey.evidence());
        }
        evidence = shared;
        model = leader;
        if (surveys.size() > 2 * all.length) {
            surveys.clear();
            for (FileProfile survey : all) {
                surveys.put(survey.text().data.path(), survey);
            }
        }
        Map<String, Integer> ordinals = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        List<String> names = new ArrayList<>();
        List<InferredColumn> merged = new ArrayList<>();
        for (FileProfile survey : all) {
            checkHeader(survey, ordinals.keySet(), all[0]);
            List<InferredColumn> readings = survey.readings(shared, options);
            for (int i = 0; i < readings.size(); i++) {
                String name = (leader == null ? survey : leader).names().get(i);
                Integer ordinal = ordinals.putIfAbsent(name, names.size());
                if (ordinal == null) {
                    names.add(name);
                    merged.add(readings.get(i));
                } else {
                    merged.set(ordinal, merged.get(ordinal).widen(readings.get(i), options));
                }
            }
        }
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            DataType type = merged.get(i).type();
            fields.add(new Field(names.get(i), type == AtomicType.NULL ? AtomicType.STRING : type));
        }
        return new Schema(fields);
    }

    /** Spark takes the columns from the largest file. What jobs wrote keeps its names, since appends may differ in order. */
    private @Nullable FileProfile findModel(List<DataFile> files, QueryContext context) {
        DataFile largest = null;
        boolean jobs = true;
        for (DataFile file : files) {
            largest = largest == null || file.size() > largest.size() ? file : largest;
            jobs &= CsvText.isWrittenAsCsv(file);
        }
        if (options.detect || jobs || largest == null) {
            return null;
        }
        FileProfile earlier = model;
        if (earlier != null && !earlier.text().data.equals(largest)) {
            // It was surveyed at the width of another.
            surveys.remove(largest.path());
        }
        FileProfile survey = survey(largest, 0, context);
        return survey.layout().width() == 0 ? null : survey;
    }

    @Nullable
    FileProfile model() {
        return model;
    }

    @Override
    public boolean matchesByPosition() {
        return options.schemaGiven;
    }

    @Override
    public boolean fillsMissingColumns() {
        return options.mode == CsvOptions.Mode.PERMISSIVE;
    }

    @Override
    public void check(Schema given) {
        if (given.size() == 0) {
            throw SinterException.unsupported("a CSV table with no columns");
        }
        for (Field field : given.fields()) {
            ColumnParser.checkType(field);
            if (field.name().equalsIgnoreCase(options.corruptColumn) && field.type() != AtomicType.STRING) {
                throw new SinterException(
                        "42804", "The column for corrupt records, `" + field.name() + "`, must be a string");
            }
        }
    }

    @Override
    public FileScan open(DataFile file, Schema table) {
        return table.types().contains(AtomicType.VARIANT)
                ? new VariantColumnScan(scan(file, VariantColumnScan.asText(table), null), table, options)
                : scan(file, table, null);
    }

    CsvScan scan(DataFile file, Schema table, CsvGuess.@Nullable Check check) {
        return new CsvScan(this, file, table, options, rangeBytes, check, false);
    }

    /** The profile of a file whose columns have been inferred. */
    FileProfile known(DataFile file) {
        return Objects.requireNonNull(surveys.get(file.path()));
    }

    /** How to read each of a file's fields. */
    List<InferredColumn> readings(FileProfile survey) {
        return survey.readings(evidence, options);
    }

    FileProfile survey(DataFile file, int givenWidth, QueryContext context) {
        FileProfile known = surveys.get(file.path());
        boolean stale = known == null
                || !known.text().data.equals(file)
                || (!options.detect
                        && known.layout().width() != 0
                        && known.layout().width() != givenWidth
                        && givenWidth > 0);
        if (known == null || stale) {
            known = profile(file, givenWidth, context);
            surveys.put(file.path(), known);
        }
        return known;
    }

    private FileProfile profile(DataFile file, int givenWidth, QueryContext context) {
        CsvText text = new CsvText(file, options);
        if (sampled != null) {
            SampledFile sample = SampledFile.of(text, options, givenWidth, rangeBytes, oneFile, context);
            if (sample != null) {
                sampled.put(file, sample);
                return sample.profile(options);
            }
        }
        return FileProfile.of(text, options, givenWidth, rangeBytes, context);
    }

    /** The number of rows as an earlier survey estimated it, or -1. */
    long knownRows(DataFile file) {
        FileProfile known = surveys.get(file.path());
        return known != null && known.text().data.equals(file) ? known.layout().rows() : -1;
    }

    private static void checkHeader(FileProfile survey, Set<String> earlier, FileProfile first) {
        if (earlier.isEmpty()
                || !(survey.layout().headerAssumed() || first.layout().headerAssumed())) {
            return;
        }
        for (String name : survey.names()) {
            if (earlier.contains(name)) {
                return;
            }
        }
        if (!survey.names().isEmpty()) {
            throw new SinterException(
                    Tokenizer.BAD_FORMAT,
                    "The first rows of " + first.text().data.path() + " and "
                            + survey.text().data.path()
                            + " share no name, so they may be data; set the option `header` to true or false");
        }
    }
}
