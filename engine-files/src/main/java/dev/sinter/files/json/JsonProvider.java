package dev.sinter.files.json;

import dev.sinter.files.access.FileOptions;
import dev.sinter.files.format.FileFormat;
import dev.sinter.files.format.FileWriterFormat;
import dev.sinter.files.format.FormatProvider;
import dev.sinter.files.format.FormatRequest;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;

/** Registers JSON, as lines or as arrays. */
public final class JsonProvider implements FormatProvider {
    @Override
    public String name() {
        return "json";
    }

    @Override
    public List<String> extensions() {
        return List.of("json", "jsonl", "ndjson");
    }

    @Override
    public Map<String, String> readSettings() {
        return Map.of("mode", "read_mode");
    }

    @Override
    public FileFormat reader(FormatRequest request) {
        return new JsonFormat(request);
    }

    @Override
    public FileWriterFormat writer(FileOptions options, ZoneId zone, boolean keepsNulls) {
        return new JsonWriterFormat(options, zone, keepsNulls);
    }
}
