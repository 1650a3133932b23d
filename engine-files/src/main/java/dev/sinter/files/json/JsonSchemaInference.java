package dev.sinter.files.json;

import dev.sinter.SinterException;
import dev.sinter.query.QueryContext;
import dev.sinter.serde.json.InferredType;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Infers the schema of files from all their records. Ranges are surveyed side by side, and merged in their order. */
final class JsonSchemaInference {
    /** Bounds the surveys that are held at once. */
    private static final int RANGES_PER_THREAD = 16;

    private JsonSchemaInference() {}

    static InferredType infer(List<JsonFile> files, JsonOptions options, QueryContext context) {
        List<JsonFile.Range> ranges = new ArrayList<>();
        for (JsonFile file : files) {
            for (int i = 0; i < file.ranges(); i++) {
                ranges.add(new JsonFile.Range(file, i));
            }
        }
        InferredType table = new InferredType("");

        boolean sawCorrupt = false;
        int fields = JsonOptions.MAX_FIELDS;
        for (int from = 0, step; from < ranges.size(); from += step) {
            step = context.workers().threads()
                    * Math.max(1, Math.min(RANGES_PER_THREAD, JsonOptions.MAX_FIELDS / (fields + 1)));
            List<JsonFile.Range> wave = ranges.subList(from, Math.min(ranges.size(), from + step));
            RangeInference[] surveys = new RangeInference[wave.size()];
            for (int i = 0; i < surveys.length; i++) {
                surveys[i] = new RangeInference(options, context);
            }
            Queue<TextWindow> windows = new ConcurrentLinkedQueue<>();
            try {
                context.workers().forEach(surveys.length, i -> {
                    TextWindow spare = windows.poll();
                    TextWindow window = spare == null ? new TextWindow(context) : spare;
                    try {
                        surveys[i].read(wave.get(i), window);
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
            for (int i = 0; i < surveys.length; i++) {
                JsonFile.Range range = wave.get(i);
                table.add(surveys[i].root);
                sawCorrupt |= surveys[i].sawCorrupt;
                fields = table.fieldCount();
                if (fields > JsonOptions.MAX_FIELDS) {
                    throw new SinterException(
                            "54011",
                            "With " + range.file().data.path() + " the JSON has more different keys than the limit of "
                                    + JsonOptions.MAX_FIELDS + "; give a schema");
                }
            }
        }
        if (sawCorrupt && options.mode == JsonOptions.Mode.PERMISSIVE) {
            table.putText(options.corruptColumn);
        }
        return table;
    }
}
