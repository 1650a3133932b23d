package dev.sinter.files.text;

import dev.sinter.files.access.FileOptions;
import dev.sinter.files.format.FileFormat;
import dev.sinter.files.format.FileWriterFormat;
import dev.sinter.files.format.FormatProvider;
import dev.sinter.files.format.FormatRequest;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;

/** Registers lines of text, which no ending stands for. */
public final class TextProvider implements FormatProvider {
    @Override
    public String name() {
        return "text";
    }

    @Override
    public List<String> extensions() {
        return List.of();
    }

    @Override
    public Map<String, String> readSettings() {
        return Map.of("mode", "read_mode");
    }

    @Override
    public FileFormat reader(FormatRequest request) {
        return new TextFormat(request);
    }

    @Override
    public FileWriterFormat writer(FileOptions options, ZoneId zone, boolean keepsNulls) {
        return new TextWriterFormat(options);
    }
}
