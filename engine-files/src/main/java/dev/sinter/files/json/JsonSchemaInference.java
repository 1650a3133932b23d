package dev.sinter.files.json;

import dev.sinter.SinterException;
import dev.sinter.catalog.Names;
import dev.sinter.context.QueryContext;
import dev.sinter.types.Schema;
import java.util.ArrayList;
import java.util.List;

/** Infers the schema of files from all their records. Ranges are surveyed side by side, and merged in their order. */
final class JsonSchemaInference {
    /** Bounds the surveys that are held at once. */
    private static final int RANGES_PER_THREAD = 16;

    private JsonSchemaInference() {}

    static Schema infer(List<JsonFile> files, JsonOptions options, QueryContext context) {
        List<JsonFile.Range> ranges = new ArrayList<>();
        for (JsonFile file : files) {
            for (int i = 0; i < file.ranges(); i++) {
                ranges.add(new JsonFile.Range(file, i));
            }
        }
        Shape table = new Shape("");
        Shape file = new Shape("");
        boolean sawCorrupt = false;
        int step = RANGES_PER_THREAD * context.workers().threads();
        for (int from = 0; from < ranges.size(); from += step) {
            List<JsonFile.Range> wave = ranges.subList(from, Math.min(ranges.size(), from + step));
            ShapeSurvey[] surveys = new ShapeSurvey[wave.size()];
            context.workers().forEach(surveys.length, i -> {
                surveys[i] = new ShapeSurvey(new Shape(""), options);
                surveys[i].read(wave.get(i), context.cancellation());
            });
            for (int i = 0; i < surveys.length; i++) {
                JsonFile.Range range = wave.get(i);
                file = range.index() == 0 ? new Shape("") : file;
                if (file.clashesWith(surveys[i].root)) {
                    // Reading the range again, against what came before, fails at the key.
                    new ShapeSurvey(file, options).read(range, context.cancellation());
                }
                file.add(surveys[i].root);
                table.add(surveys[i].root);
                sawCorrupt |= surveys[i].sawCorrupt;
                if (table.fieldCount() > JsonOptions.MAX_FIELDS) {
                    throw new SinterException(
                            "54011",
                            "With " + range.file().data.path() + " the JSON has more different keys than the limit of "
                                    + JsonOptions.MAX_FIELDS + "; give a schema");
                }
            }
        }
        if (sawCorrupt && options.mode == JsonOptions.Mode.PERMISSIVE) {
            Shape corrupt = new Shape(options.corruptColumn);
            corrupt.kinds = Shape.TEXT;
            table.members.put(Names.key(corrupt.name), corrupt);
        }
        return new Schema(table.fields(options));
    }
}
