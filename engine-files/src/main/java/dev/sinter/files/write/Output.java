package dev.sinter.files.write;

import dev.sinter.SinterException;
import dev.sinter.datetime.Zone;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.format.FileFormats;
import dev.sinter.files.format.FileWriterFormat;
import dev.sinter.files.format.FormatProvider;
import dev.sinter.table.WriteRequest;
import dev.sinter.text.Names;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A format with its options, as one write uses it.
 *
 * @param name the format's name
 * @param gzip whether each file is compressed as a whole
 * @param rowsPerFile the most rows in a part file
 * @param zone the zone of times in text and in the names of folders
 * @param recipe what this was made from
 */
public record Output(String name, FileWriterFormat format, boolean gzip, long rowsPerFile, ZoneId zone, Recipe recipe) {

    /** The setting that lets a write lose what Spark's would. It travels among the options, to reach other processes. */
    static final String LOSSY = "lossy_writes";

    /** Options that say how to read, which a table hands to its writes too. */
    private static final List<String> FOR_READING = List.of(
            "inferSchema",
            "mode",
            "multiLine",
            "mergeSchema",
            "samplingRatio",
            "enforceSchema",
            "preferDate",
            "columnNameOfCorruptRecord",
            "maxColumns",
            "maxCharsPerColumn",
            "recursiveFileLookup",
            "nanValue",
            "positiveInf",
            "negativeInf",
            "inferTimestamp",
            "primitivesAsString",
            "prefersDecimal",
            "dropFieldIfAllNull",
            "allowComments",
            "allowSingleQuotes",
            "allowUnquotedFieldNames",
            "allowNumericLeadingZeros",
            "allowNonNumericNumbers",
            "allowBackslashEscapingAnyCharacter",
            "allowUnquotedControlChars",
            "unescapedQuoteHandling",
            "ignoreCorruptFiles",
            "ignoreMissingFiles");

    private static final List<String> FOR_WRITING = List.of(
            "compression",
            "codec",
            "maxRecordsPerFile",
            "partitionOverwriteMode",
            "quoteAll",
            "escapeQuotes",
            "ignoreNullFields",
            "writeNonAsciiCharacterAsCodePoint",
            "parquet.compression",
            "parquet.enable.dictionary",
            "parquet.block.size",
            "parquet.block.row.count.limit",
            "parquet.page.size",
            "parquet.dictionary.page.size");

    /** The arguments of {@link #of}, from which another process makes the same output. */
    public record Recipe(String name, Map<String, String> options, ZoneId sessionZone, boolean keepsNulls)
            implements Serializable {
        Output make() {
            return of(name, options, sessionZone, keepsNulls);
        }
    }

    /** Lets a table have the options that only its writes use. */
    public static void passOver(FileOptions options) {
        for (String option : FOR_WRITING) {
            options.text(option, "");
        }
    }

    /**
     * Takes the options, and refuses those that are unknown.
     *
     * @param keepsNulls whether the file spells out NULLs that a reader without a schema would miss
     */
    public static Output of(String name, Map<String, String> given, ZoneId sessionZone, boolean keepsNulls) {
        FileOptions options = new FileOptions(given);
        String zoneName = options.text("timeZone", "");
        ZoneId zone = zoneName.isEmpty() ? sessionZone : Zone.named(zoneName).id();
        for (String option : FOR_READING) {
            options.text(option, "");
        }
        options.flag(LOSSY, false);
        String limit = options.text("maxRecordsPerFile", "0");
        if (!limit.matches("-?[0-9]{1,18}")) {
            throw FileOptions.invalid("maxRecordsPerFile", "must be a whole number, not '" + limit + "'");
        }
        long rows = Long.parseLong(limit);
        FormatProvider provider = FileFormats.named(name, "writing");
        boolean gzip = provider.isText() && isGzip(options.text("compression", "codec", "none"));
        FileWriterFormat format = provider.writer(options, zone, keepsNulls);
        options.refuseOthers(List.of());
        Recipe recipe = new Recipe(name, Map.copyOf(given), sessionZone, keepsNulls);
        return new Output(name, format, gzip, rows > 0 ? rows : Long.MAX_VALUE, zone, recipe);
    }

    /** As {@link #of}, with the session's settings where the options say nothing. */
    public static Output inSession(String name, Map<String, String> given, WriteRequest request, boolean keepsNulls) {
        Map<String, String> options = WriteRequest.copy(given);
        FileFormats.named(name, "writing")
                .writeSettings()
                .forEach((option, key) ->
                        inherit(options, option, request.settings().apply(key)));
        options.remove(LOSSY);
        inherit(options, LOSSY, request.settings().apply(LOSSY));
        return of(name, options, request.zone(), keepsNulls);
    }

    static void inherit(Map<String, String> options, String option, @Nullable String setting) {
        if (setting != null) {
            options.putIfAbsent(option, setting.strip());
        }
    }

    private static boolean isGzip(String codec) {
        return switch (codec.toLowerCase(Locale.ROOT)) {
            case "none", "uncompressed" -> false;
            case "gzip", "org.apache.hadoop.io.compress.gzipcodec" -> true;
            case "bzip2", "deflate", "lz4", "snappy", "zstd" ->
                throw SinterException.unsupported("the compression " + codec + " for text files; use gzip");
            default -> throw FileOptions.invalid("compression", "must be none or gzip, not '" + codec + "'");
        };
    }

    /** The format that a file's name stands for, or null. */
    public static @Nullable String formatOf(String file) {
        String name = file.toLowerCase(Locale.ROOT).replaceFirst("\\.(gz|bz2|deflate|lz4|snappy|zst)$", "");
        int dot = name.lastIndexOf('.');
        return dot < 0 ? null : FileFormats.ofExtension(name.substring(dot + 1), true);
    }

    /** Refuses columns that the files could not hold, or not tell apart. */
    void check(Schema all, Schema stored) {
        Set<String> seen = new HashSet<>();
        for (Field field : all.fields()) {
            if (!seen.add(Names.key(field.name()))) {
                throw new SinterException(
                                "42711", "Cannot write two columns named " + Names.quote(field.name()) + "; rename one")
                        .named("COLUMN_ALREADY_EXISTS", "columnName", Names.quote(field.name()));
            }
        }
        if (stored.size() == 0) {
            throw new SinterException("42601", "A file needs at least one column that is not a partition column")
                    .named("ALL_PARTITION_COLUMNS_NOT_ALLOWED");
        }
        format.check(stored);
    }

    boolean isLossy() {
        return "true".equals(recipe.options().get(LOSSY));
    }

    String extension() {
        return gzip ? format.extension() + ".gz" : format.extension();
    }
}
