package dev.sinter.files;

import dev.sinter.context.Dialect;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.access.ListedFile;
import dev.sinter.files.format.FileFormat;
import dev.sinter.files.format.FileFormats;
import dev.sinter.files.format.FormatProvider;
import dev.sinter.files.format.FormatRequest;
import dev.sinter.files.write.Output;
import dev.sinter.types.Schema;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A table's format with its options: the one that was stated, or else the one that its files turn out to have. */
final class FormatChoice {
    final IgnoredFailures tolerance;

    /** Whether the columns are inferred from all files, and not from the first alone. */
    final boolean merges;

    private final FormatRequest request;
    private final Dialect dialect;
    private final boolean failsOnMisfit;
    private final Map<String, String> formatOptions;
    private final @Nullable Chosen stated;

    /** A format, and its reader for this table. */
    record Chosen(FormatProvider provider, FileFormat reader) {}

    /** Takes the options that are left. A stated format checks them now, so that a faulty one is reported before a missing file. */
    FormatChoice(FileRequest table, FileOptions options, ZoneId zone, Dialect dialect) {
        this.dialect = dialect;
        tolerance = new IgnoredFailures(
                options.flag("ignoreMissingFiles", false), options.flag("ignoreCorruptFiles", false));
        merges = options.flag("mergeSchema", true);
        if (table.mayBeAbsent()) {
            Output.passOver(options);
        }
        String name = table.format() != null ? table.format() : options.text("format", "");
        options.expect("ignoreInvalidPartitionPaths", "false");
        formatOptions = new HashMap<>(options.unread());
        Schema schema = table.schema();
        FileOptions given = new FileOptions(formatOptions);
        String corrupt = given.text("columnNameOfCorruptRecord", "_corrupt_record");
        failsOnMisfit = schema != null
                && !tolerance.corruptFiles()
                && schema.fields().stream().noneMatch(field -> field.name().equalsIgnoreCase(corrupt))
                && given.text("mode", Objects.requireNonNullElse(dialect.chosen("read_mode"), "failfast"))
                        .equalsIgnoreCase("failfast");
        request = new FormatRequest(options, zone, table.detect(), table.schema() != null);
        stated = name.isEmpty() ? null : choose(name.toLowerCase(Locale.ROOT));
    }

    private Chosen choose(String name) {
        FormatProvider provider = FileFormats.named(name, "reading");
        for (Map.Entry<String, String> option : provider.readSettings().entrySet()) {
            String value = dialect.chosen(option.getValue());
            if (value != null && request.options().inherit(option.getKey(), value)) {
                formatOptions.put(option.getKey(), value);
            }
        }
        if (provider.isText()) {
            dialect.checkPatternOptions(formatOptions, failsOnMisfit);
        }
        return new Chosen(provider, provider.reader(request));
    }

    /** The format of the files that the table starts with. Any option that it has not taken is refused. */
    Chosen of(List<ListedFile> files) {
        Chosen chosen = stated != null ? stated : choose(FormatDetection.of(files));
        request.options().refuseOthers(List.of());
        return chosen;
    }

    /** Whether the columns come from all files, none of which may be passed over. */
    boolean countsEveryFile() {
        return merges && !tolerance.missingFiles() && !tolerance.corruptFiles();
    }

    /** What another process makes the same reader from. */
    SliceReader.Format spelled(String name) {
        return new SliceReader.Format(
                name, Map.copyOf(formatOptions), request.zone(), request.detect(), request.schemaGiven());
    }
}
