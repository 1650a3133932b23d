package dev.sinter.files.text;

import dev.sinter.files.access.FileOptions;
import dev.sinter.files.format.FileFormat;
import dev.sinter.files.format.FileWriterFormat;
import dev.sinter.files.format.FormatProvider;
import dev.sinter.files.format.FormatRequest;
import java.time.ZoneId;
import java.util.List;

/** Registers the files of Hive's text tables, which have no ending. */
public final class HiveTextProvider implements FormatProvider {
    @Override
    public String name() {
        return "hivetext";
    }

    @Override
    public List<String> extensions() {
        return List.of();
    }

    @Override
    public FileFormat reader(FormatRequest request) {
        return new HiveTextFormat(new HiveLines(request.options(), request.zone()));
    }

    @Override
    public FileWriterFormat writer(FileOptions options, ZoneId zone, boolean keepsNulls) {
        return new HiveTextWriterFormat(new HiveLines(options, zone));
    }
}
