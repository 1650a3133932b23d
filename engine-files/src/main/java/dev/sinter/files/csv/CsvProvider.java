package dev.sinter.files.csv;

import dev.sinter.files.access.FileOptions;
import dev.sinter.files.csv.write.CsvWriterFormat;
import dev.sinter.files.format.FileFormat;
import dev.sinter.files.format.FileWriterFormat;
import dev.sinter.files.format.FormatProvider;
import dev.sinter.files.format.FormatRequest;
import dev.sinter.serde.FormatOptions;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;

/** Registers CSV, with any separator. */
public final class CsvProvider implements FormatProvider {
    @Override
    public String name() {
        return "csv";
    }

    @Override
    public List<String> extensions() {
        return List.of("csv", "tsv");
    }

    @Override
    public List<String> readOnlyExtensions() {
        return List.of("psv", "tab");
    }

    @Override
    public Map<String, String> readSettings() {
        return Map.of("mode", "read_mode");
    }

    @Override
    public Map<String, String> writeSettings() {
        return Map.of("ignoreLeadingWhiteSpace", "lossy_writes", "ignoreTrailingWhiteSpace", "lossy_writes");
    }

    @Override
    public FileFormat reader(FormatRequest request) {
        return request.options().has(FormatOptions.SINGLE_VARIANT)
                ? new VariantCsvFormat(request)
                : new CsvFormat(request);
    }

    @Override
    public FileWriterFormat writer(FileOptions options, ZoneId zone, boolean keepsNulls) {
        return new CsvWriterFormat(options, zone, keepsNulls);
    }
}
