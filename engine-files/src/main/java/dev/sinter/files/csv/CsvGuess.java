package dev.sinter.files.csv;

import dev.sinter.context.Workers;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.format.FileScan;
import dev.sinter.files.format.GuessStanding;
import dev.sinter.files.format.SchemaGuess;
import dev.sinter.query.QueryContext;
import dev.sinter.types.Schema;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The columns that CSV files would have if they held nothing but their samples. Scans add what they read to the samples'
 * profiles, and the guess holds while the same rules make the same of those.
 */
final class CsvGuess implements SchemaGuess {
    private final CsvFormat format;
    private final List<DataFile> files;
    private final Schema schema;

    /** The files that were not surveyed whole. */
    private final Map<DataFile, SampledFile> sampled;

    private BitSet required = new BitSet();

    /** Whether all fields are checked, and not just those of the required columns. */
    private boolean checksAll;

    /** The guess from whose checks this one was made, if any. */
    private final @Nullable CsvGuess earlier;

    private final GuessStanding standing = new GuessStanding();
    private int reports;

    /** {@code format} holds a profile of each of the files, from which it has inferred {@code schema}. */
    CsvGuess(
            CsvFormat format,
            List<DataFile> files,
            Schema schema,
            Map<DataFile, SampledFile> sampled,
            @Nullable CsvGuess earlier) {
        this.format = format;
        this.files = files;
        this.schema = schema;
        this.sampled = sampled;
        this.earlier = earlier;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public void require(BitSet ordinals) {
        required = ordinals;
        if (earlier != null) {
            checksAll = earlier.checksAll;
            if (!ordinals.equals(earlier.required)) {
                throw SchemaGuess.refuted();
            }
            return;
        }
        checksAll = leansOnOthers(format);
        for (DataFile file : files) {
            SampledFile sample = sampled.get(file);
            if (sample != null && !checksAll) {
                sample.profiler.confineTo(fieldsOf(file));
            }
        }
    }

    /** A file's fields for the required columns. */
    private BitSet fieldsOf(DataFile file) {
        int[] fields = format.scan(file, schema, null).match(format.known(file));
        BitSet wanted = new BitSet();
        for (int ordinal = required.nextSetBit(0); ordinal >= 0; ordinal = required.nextSetBit(ordinal + 1)) {
            if (fields[ordinal] >= 0) {
                wanted.set(fields[ordinal]);
            }
        }
        return wanted;
    }

    /** Whether it takes other columns to tell how to read a required one, as it does for 1.234 or 01/02/2025. */
    private boolean leansOnOthers(CsvFormat known) {
        for (DataFile file : files) {
            BitSet fields = fieldsOf(file);
            for (int field = fields.nextSetBit(0); field >= 0; field = fields.nextSetBit(field + 1)) {
                if (InferredColumn.needsEvidence(known.known(file).profiles().get(field))) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    public FileScan open(DataFile file) {
        SampledFile sample = sampled.get(file);
        return format.scan(file, schema, sample == null ? null : new Check(sample));
    }

    @Override
    public boolean confirm(QueryContext context) {
        CsvGuess truth = completed(context);
        return standing.settle(truth != null && agreesWith(truth));
    }

    @Override
    public @Nullable SchemaGuess revised(QueryContext context) {
        if (!standing.isDoubted()) {
            return this;
        }
        CsvGuess truth = completed(context);
        return truth != null && agreesWith(truth) ? this : truth;
    }

    /** Reads what is left, and gives the required columns as they truly are; or null if only a survey can tell. */
    private @Nullable CsvGuess completed(QueryContext context) {
        SampledFile[] all = sampled.values().toArray(new SampledFile[0]);
        for (SampledFile file : all) {
            if (!file.keepsLayout()) {
                return null;
            }
        }
        boolean many = all.length >= 2 * context.workers().threads();
        QueryContext inner = many ? context.serially() : context;
        (many ? context.workers() : Workers.SERIAL).forEach(all.length, i -> all[i].profiler.run(inner));
        for (SampledFile file : all) {
            if (!file.keepsLayout() || file.profiler.endsInTotals()) {
                return null;
            }
        }
        CsvGuess truth = soFar(context);
        return checksAll || !leansOnOthers(truth.format) ? truth : null;
    }

    /** The guess that all the records seen so far call for. */
    private CsvGuess soFar(QueryContext context) {
        CsvFormat now = format.knowing(sampled);
        return new CsvGuess(now, files, now.inferTogether(files, context.serially()), sampled, this);
    }

    private boolean agreesWith(CsvGuess other) {
        if (schema.size() != other.schema.size()) {
            return false;
        }
        for (int ordinal = required.nextSetBit(0); ordinal >= 0; ordinal = required.nextSetBit(ordinal + 1)) {
            if (!schema.field(ordinal).type().equals(other.schema.field(ordinal).type())) {
                return false;
            }
        }
        for (DataFile file : files) {
            List<InferredColumn> guessed = format.readings(format.known(file));
            List<InferredColumn> found = other.format.readings(other.format.known(file));
            BitSet fields = fieldsOf(file);
            for (int field = fields.nextSetBit(0); field >= 0; field = fields.nextSetBit(field + 1)) {
                if (!guessed.get(field).spelling().readsAs(found.get(field).spelling())) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Comparing takes time for every file, so with many it is done less often. */
    private synchronized boolean isTimeToCompare() {
        return ++reports % files.size() == 0;
    }

    /** How the scans of one file take part in the guess. */
    final class Check {
        final FileProfiler profiler;
        private final SampledFile file;

        private Check(SampledFile file) {
            this.file = file;
            profiler = file.profiler;
        }

        /** Takes a worker's survey of a whole range, and stops the statement if the guess has turned out wrong. */
        void report(int range, RangeSurvey survey, QueryContext context) {
            profiler.report(range, survey);
            if (!file.keepsLayout() || (isTimeToCompare() && !agreesWith(soFar(context)))) {
                doubt();
            }
        }

        /** Stops the statement for something that may be the guess's fault, unless the guess is confirmed. */
        void doubt() {
            standing.doubt();
        }
    }
}
