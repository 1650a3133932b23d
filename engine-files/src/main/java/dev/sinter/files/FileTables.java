package dev.sinter.files;

import dev.sinter.SinterException;
import dev.sinter.source.Table;
import dev.sinter.types.Schema;
import java.time.ZoneId;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Opens files as tables. */
public final class FileTables {
    private FileTables() {}

    public static Table open(String format, @Nullable Schema schema, Map<String, String> options, ZoneId zone) {
        throw SinterException.unsupported("the format " + format);
    }
}
