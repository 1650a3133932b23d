package dev.sinter.files.json;

import dev.sinter.SinterException;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.format.FileScan;
import dev.sinter.files.format.GuessStanding;
import dev.sinter.files.format.SchemaGuess;
import dev.sinter.query.QueryContext;
import dev.sinter.serde.json.InferredType;
import dev.sinter.text.Names;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The columns of JSON files as the first records and a few others show them. The scans carry out the whole {@link
 * JsonSurvey} as they decode, and the guess is right if that comes to the same columns. A scan starts from what
 * the sample has found, so nearly every record has nothing to add, which is quick to tell.
 */
final class JsonGuess implements SchemaGuess {
    private static final int SAMPLED_RANGES = 8;

    /** A sampled range is read to this fraction of its length. */
    private static final int SAMPLED_PART = 64;

    /** Each scan starts with a copy of the findings, which must not cost more than it saves. */
    private static final int MAX_FIELDS = 2000;

    private final JsonSurvey survey;
    private final JsonOptions options;
    private final InferredType sample;

    /** The sample without the keys that the first records lack, since only a survey can tell the order of those. */
    private final InferredType seed;

    private final JsonColumns columns;
    private final Map<DataFile, Integer> firstRanges = new HashMap<>();

    /** The keys of the columns whose types do not matter, so that the digits of their numbers are not counted. */
    private volatile @Nullable Set<String> unmeasured;

    private volatile BitSet required = new BitSet();
    private final GuessStanding standing = new GuessStanding();

    private JsonGuess(JsonSurvey survey, JsonOptions options, InferredType sample, InferredType seed) {
        this.survey = survey;
        this.options = options;
        this.sample = sample;
        this.seed = seed;
        columns = JsonColumns.of(sample.copy(), options);
        for (int i = 0; i < survey.ranges.size(); i++) {
            if (survey.ranges.get(i).index() == 0) {
                firstRanges.put(survey.ranges.get(i).file().data, i);
            }
        }
    }

    /** Null if the sample is malformed, or has no columns or very many. */
    static @Nullable JsonGuess of(List<JsonFile> files, JsonOptions options, int rangeBytes, QueryContext context) {
        TextWindow window = new TextWindow(context);
        try {
            JsonSurvey survey = new JsonSurvey(files, options);
            int count = Math.min(SAMPLED_RANGES, survey.ranges.size());
            InferredType seed = sample(survey.ranges.get(0), null, rangeBytes, window, options, context);
            InferredType all = seed.copy();
            for (int i = 1; i < count && all.fieldCount() <= MAX_FIELDS; i++) {
                JsonFile.Range range = survey.ranges.get((int) ((survey.ranges.size() - 1L) * i / (count - 1)));
                // Where a range of an array begins depends on all that is before it.
                if (range.index() == 0 || !range.file().isArray()) {
                    sample(range, all, rangeBytes, window, options, context);
                }
            }
            seed.addWithoutNewKeys(all);
            survey.startFrom(seed);
            JsonGuess guess = all.fieldCount() > MAX_FIELDS ? null : new JsonGuess(survey, options, all, seed);
            boolean usable = guess != null && guess.schema().size() > 0 && guess.firstRanges.size() == files.size();
            return usable ? guess : null;
        } catch (SinterException leftToTheSurvey) {
            context.cancellation().check();
            return null;
        } finally {
            window.release();
        }
    }

    private static InferredType sample(
            JsonFile.Range range,
            @Nullable InferredType known,
            int rangeBytes,
            TextWindow window,
            JsonOptions options,
            QueryContext context) {
        RangeInference part =
                new RangeInference(known == null ? new InferredType("") : known, Set.of(), options, context);
        try {
            part.read(range, window, rangeBytes / SAMPLED_PART * (known == null ? 4L : 1L));
            return part.root;
        } finally {
            part.release();
        }
    }

    @Override
    public Schema schema() {
        return columns.schema();
    }

    @Override
    public void require(BitSet ordinals) {
        required = ordinals;
        Set<String> others = new HashSet<>();
        Set<String> earlier = unmeasured;
        for (int i = 0; i < schema().size(); i++) {
            String key = Names.key(schema().field(i).name());
            if (!ordinals.get(i)) {
                others.add(key);
            } else if (earlier != null && earlier.contains(key)) {
                throw SchemaGuess.refuted();
            }
        }
        unmeasured = others;
    }

    @Override
    public FileScan open(DataFile data) {
        int first = Objects.requireNonNull(firstRanges.get(data));
        return new JsonScan(survey.ranges.get(first).file(), schema(), options, columns.orders(), this);
    }

    boolean needsChecking(JsonFile.Range range) {
        return survey.lacks(position(range));
    }

    /** The inference that a scan feeds with the records of its ranges, in rising order. */
    RangeInference newCheck(QueryContext context) {
        return new RangeInference(seed.copy(), Objects.requireNonNull(unmeasured), options, context);
    }

    /**
     * Notes that a range has been checked to its end, and fails if that speaks against the guess.
     *
     * @param findings null if the range has added nothing to what the sample and earlier ranges hold
     */
    void finishChecking(JsonFile.Range range, @Nullable InferredType findings) {
        survey.offer(position(range), findings == null ? new InferredType("") : findings.copy());
        if (findings != null) {
            InferredType together = sample.copy();
            together.add(findings);
            if (!agrees(together)) {
                doubt();
            }
        }
    }

    /** Stops the statement for something that may be the guess's fault, unless the guess is confirmed. */
    void doubt() {
        standing.doubt();
    }

    @Override
    public boolean confirm(QueryContext context) {
        return standing.settle(agrees(survey.complete(Objects.requireNonNull(unmeasured), context)));
    }

    @Override
    public SchemaGuess revised(QueryContext context) {
        if (!standing.isDoubted()) {
            return this;
        }
        InferredType all = survey.complete(Objects.requireNonNull(unmeasured), context);
        JsonGuess better = new JsonGuess(survey, options, all, all);
        better.unmeasured = unmeasured;
        return better;
    }

    private int position(JsonFile.Range range) {
        return Objects.requireNonNull(firstRanges.get(range.file().data)) + range.index();
    }

    private boolean agrees(InferredType findings) {
        JsonColumns found = JsonColumns.of(findings, options);
        boolean same = found.schema().size() == schema().size()
                && found.orders().table() == columns.orders().table()
                && found.orders().fields().equals(columns.orders().fields());
        for (int i = 0; same && i < schema().size(); i++) {
            Field field = found.schema().field(i);
            same = field.name().equals(schema().field(i).name())
                    && (!required.get(i)
                            || field.type().equals(schema().field(i).type()));
        }
        return same;
    }
}
