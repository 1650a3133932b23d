package dev.sinter.files.parquet.write;

import dev.sinter.SinterException;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.parquet.page.CompressionCodec;
import java.util.List;
import java.util.Locale;

/** The options of a write, under the names that Spark and parquet-java give them. */
record WriteOptions(
        CompressionCodec codec,
        boolean dictionaries,
        boolean differences,
        int groupRows,
        int groupBytes,
        int pageBytes,
        int dictionaryBytes,
        boolean refusesOldTimes) {
    static final List<String> NAMES = List.of(
            "compression",
            "parquet.compression",
            "parquet.enable.dictionary",
            "parquet.writer.version",
            "parquet.block.row.count.limit",
            "parquet.block.size",
            "parquet.page.size",
            "parquet.dictionary.page.size");

    /** Few enough that readers can share a file among threads and skip by statistics. */
    private static final int GROUP_ROWS = 128 * 1024;

    private static final int MEGABYTE = 1 << 20;
    private static final int MAX_SIZE = 1 << 30;

    static WriteOptions of(FileOptions options) {
        String inherited = options.text("parquet.compression", "snappy");
        return new WriteOptions(
                codec(options.text("compression", inherited)),
                options.flag("parquet.enable.dictionary", true),
                mayPackDifferences(options.text("parquet.writer.version", "v2")),
                size(options, "parquet.block.row.count.limit", GROUP_ROWS),
                size(options, "parquet.block.size", 128 * MEGABYTE),
                size(options, "parquet.page.size", MEGABYTE),
                size(options, "parquet.dictionary.page.size", MEGABYTE),
                rebases(options.text("datetimeRebaseMode", "")) || rebases(options.text("int96RebaseMode", "")));
    }

    /** The values at which a page ends, few enough to stay in the cache. Codecs that look far back get more. */
    int pageValues() {
        return codec == CompressionCodec.ZSTD ? 65_536 : 16_384;
    }

    private static boolean rebases(String mode) {
        return mode.equalsIgnoreCase("LEGACY") || mode.equalsIgnoreCase("EXCEPTION");
    }

    private static boolean mayPackDifferences(String version) {
        return switch (version.toLowerCase(Locale.ROOT)) {
            case "v1", "parquet_1_0" -> false;
            case "v2", "parquet_2_0" -> true;
            default -> throw FileOptions.invalid("parquet.writer.version", "must be v1 or v2, not '" + version + "'");
        };
    }

    private static CompressionCodec codec(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "none", "uncompressed" -> CompressionCodec.UNCOMPRESSED;
            case "snappy" -> CompressionCodec.SNAPPY;
            case "gzip" -> CompressionCodec.GZIP;
            case "zstd" -> CompressionCodec.ZSTD;
            // The format has deprecated Hadoop's framing of LZ4, and many readers refuse it.
            case "lz4", "lz4_raw" -> CompressionCodec.LZ4_RAW;
            case "brotli", "lzo" -> throw SinterException.unsupported("the Parquet codec " + name);
            default ->
                throw FileOptions.invalid(
                        "compression", "must be snappy, zstd, gzip, lz4_raw or none, not '" + name + "'");
        };
    }

    private static int size(FileOptions options, String name, int fallback) {
        String text = options.text(name, String.valueOf(fallback));
        if (!text.matches("0*[1-9][0-9]{0,17}")) {
            throw FileOptions.invalid(name, "must be a whole number above 0, not '" + text + "'");
        }
        return (int) Math.min(MAX_SIZE, Long.parseLong(text));
    }
}
