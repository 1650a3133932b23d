package dev.sinter.files.json;

import dev.sinter.SinterException;
import dev.sinter.query.QueryContext;
import dev.sinter.serde.json.InferredType;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * The types in all records of some files. Ranges are surveyed side by side, or by the scans that read them anyway, and
 * their findings are merged in their order.
 */
final class JsonSurvey {
    /** Bounds the surveys that are held at once. */
    private static final int RANGES_PER_THREAD = 16;

    /** Scans' findings that must wait for earlier ones are dropped beyond so many fields. */
    private static final int MAX_WAITING_FIELDS = 2 * JsonOptions.MAX_FIELDS;

    final List<JsonFile.Range> ranges = new ArrayList<>();

    private final JsonOptions options;
    private final InferredType table = new InferredType("");
    private final @Nullable InferredType[] waiting;
    private int waitingFields;
    private int merged;
    private int fields = JsonOptions.MAX_FIELDS;
    private boolean sawCorrupt;

    JsonSurvey(List<JsonFile> files, JsonOptions options) {
        this.options = options;
        for (JsonFile file : files) {
            for (int i = 0; i < file.ranges(); i++) {
                ranges.add(new JsonFile.Range(file, i));
            }
        }
        waiting = new InferredType[ranges.size()];
    }

    /** Takes in what a sample has found, whose keys are the first of the first range. */
    synchronized void startFrom(InferredType sample) {
        table.add(sample);
    }

    synchronized boolean lacks(int range) {
        return range >= merged && waiting[range] == null;
    }

    /** Takes what a scan has found in a whole range. */
    synchronized void offer(int range, InferredType findings) {
        if (range == merged || waitingFields < MAX_WAITING_FIELDS) {
            add(range, findings);
        }
    }

    /**
     * Surveys the ranges that are lacking, and gives the findings of all.
     *
     * @param unmeasured the keys of columns whose numbers' digits do not matter
     */
    InferredType complete(Set<String> unmeasured, QueryContext context) {
        int threads = context.workers().threads();
        for (List<Integer> wave = nextWave(threads); !wave.isEmpty(); wave = nextWave(threads)) {
            survey(wave, unmeasured, context);
        }
        synchronized (this) {
            InferredType all = table.copy();
            if (sawCorrupt && options.mode == JsonOptions.Mode.PERMISSIVE) {
                all.putText(options.corruptColumn);
            }
            return all;
        }
    }

    private synchronized List<Integer> nextWave(int threads) {
        checkFields();
        int most = threads * Math.max(1, Math.min(RANGES_PER_THREAD, JsonOptions.MAX_FIELDS / (fields + 1)));
        List<Integer> wave = new ArrayList<>();
        for (int range = merged; range < waiting.length && wave.size() < most; range++) {
            if (lacks(range)) {
                wave.add(range);
            }
        }
        return wave;
    }

    private void survey(List<Integer> wave, Set<String> unmeasured, QueryContext context) {
        RangeInference[] surveys = new RangeInference[wave.size()];
        for (int i = 0; i < surveys.length; i++) {
            surveys[i] = new RangeInference(new InferredType(""), unmeasured, options, context);
        }
        Queue<TextWindow> windows = new ConcurrentLinkedQueue<>();
        try {
            context.workers().forEach(surveys.length, i -> {
                TextWindow spare = windows.poll();
                TextWindow window = spare == null ? new TextWindow(context) : spare;
                try {
                    surveys[i].read(ranges.get(wave.get(i)), window, Long.MAX_VALUE);
                } finally {
                    windows.add(window);
                }
            });
        } finally {
            for (RangeInference survey : surveys) {
                survey.release();
            }
            for (TextWindow window : windows) {
                window.release();
            }
        }
        synchronized (this) {
            for (int i = 0; i < surveys.length; i++) {
                sawCorrupt |= surveys[i].sawCorrupt;
                add(wave.get(i), surveys[i].root);
            }
        }
    }

    private void add(int range, InferredType findings) {
        if (lacks(range)) {
            waiting[range] = findings;
            waitingFields += findings.fieldCount();
        }
        for (InferredType next; merged < waiting.length && (next = waiting[merged]) != null; ) {
            table.add(next);
            waitingFields -= next.fieldCount();
            waiting[merged++] = null;
            fields = table.fieldCount();
            checkFields();
        }
    }

    private void checkFields() {
        if (fields > JsonOptions.MAX_FIELDS) {
            throw new SinterException(
                    "54011",
                    "With " + ranges.get(merged - 1).file().data.path()
                            + " the JSON has more different keys than the limit of " + JsonOptions.MAX_FIELDS
                            + "; give a schema");
        }
    }
}
