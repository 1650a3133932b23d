package dev.sinter.files.access;

import dev.sinter.text.Names;
import java.util.List;
import java.util.Set;

/**
 * The names of Spark's options for files. Programs often give a reader the options of a writer or of another format, as
 * in {@code option("header", true).parquet(path)}, and those change nothing. A misspelled name is still an error.
 */
final class SparkOptions {
    private static final Set<String> KNOWN = Set.of("""
            allowbackslashescapinganycharacter allowcomments allownonnumericnumbers allownumericleadingzeros
            allowsinglequotes allowunquotedcontrolchars allowunquotedfieldnames basepath charset chartoescapequoteescaping
            codec columnnameofcorruptrecord columnpruning comment compression dateformat datetimerebasemode delimiter
            dropfieldifallnull emptyvalue enabledatetimeparsingfallback encoding enforceschema escape escapequotes extension
            header ignorecorruptfiles ignoreinvalidpartitionpaths ignoreleadingwhitespace ignoremissingfiles ignorenullfields
            ignoretrailingwhitespace inferschema infertimestamp inputbuffersize int96rebasemode linesep locale
            maxcharspercolumn maxcolumns maxrecordsperfile mergeschema mode modifiedafter modifiedbefore multiline nanvalue
            negativeinf nullvalue overwriteschema partitionoverwritemode pathglobfilter positiveinf preferdate prefersdecimal
            pretty primitivesasstring quote quoteall recursivefilelookup samplingratio sep sortkeys timeformat
            timestampformat timestampntzformat unescapedquotehandling useunsaferow wholetext writenonasciicharacterascodepoint
            """.strip().split("\\s+", -1));

    /** Beginnings of the options that choose how Parquet files are laid out and indexed. */
    private static final List<String> TUNING = List.of(
            "parquet.block.",
            "parquet.bloom.filter.",
            "parquet.column.statistics.",
            "parquet.columnindex.",
            "parquet.compression",
            "parquet.dictionary.",
            "parquet.enable.",
            "parquet.page.",
            "parquet.statistics.",
            "parquet.summary.",
            "parquet.writer.");

    private SparkOptions() {}

    static boolean isKnown(String name) {
        String key = Names.key(name);
        return KNOWN.contains(key) || TUNING.stream().anyMatch(key::startsWith);
    }

    /** Whether an option would change which rows are read or replaced, or who can read them, so that it cannot be left out. */
    static boolean isLacking(String name) {
        return Names.key(name)
                .matches(
                        "paths|replace(where|on|using)|targetalias|datachange|txn(appid|version)|(version|timestamp)asof"
                                + "|ignoredpathsegmentregex|archivepathfilter|parquet\\.(encryption|crypto)\\..*");
    }
}
