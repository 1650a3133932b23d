package dev.sinter.files.parquet;

import dev.sinter.files.access.FileOptions;
import dev.sinter.files.format.FileFormat;
import dev.sinter.files.format.FileWriterFormat;
import dev.sinter.files.format.FormatProvider;
import dev.sinter.files.format.FormatRequest;
import dev.sinter.files.parquet.metadata.KeptFooters;
import dev.sinter.files.parquet.write.ParquetWriterFormat;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Registers Parquet. */
public final class ParquetProvider implements FormatProvider {
    private @Nullable KeptFooters footers;

    @Override
    public String name() {
        return "parquet";
    }

    @Override
    public List<String> extensions() {
        return List.of("parquet");
    }

    @Override
    public List<String> readOnlyExtensions() {
        return List.of("parq", "pq");
    }

    @Override
    public boolean isText() {
        return false;
    }

    @Override
    public Map<String, String> readSettings() {
        return Map.of("datetimeRebaseMode", "datetime_rebase_mode", "int96RebaseMode", "int96_rebase_mode");
    }

    @Override
    public Map<String, String> writeSettings() {
        return Map.of(
                "parquet.compression",
                "spark.sql.parquet.compression.codec",
                "datetimeRebaseMode",
                "spark.sql.parquet.datetimeRebaseModeInWrite",
                "int96RebaseMode",
                "spark.sql.parquet.int96RebaseModeInWrite");
    }

    @Override
    public synchronized FileFormat reader(FormatRequest request) {
        if (footers == null) {
            footers = new KeptFooters();
        }
        return new ParquetFormat(request, footers);
    }

    @Override
    public FileWriterFormat writer(FileOptions options, ZoneId zone, boolean keepsNulls) {
        return new ParquetWriterFormat(options);
    }
}
