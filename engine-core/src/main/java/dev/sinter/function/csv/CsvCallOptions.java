package dev.sinter.function.csv;

import dev.sinter.SinterException;
import dev.sinter.serde.FormatOptions;
import dev.sinter.serde.csv.CsvSplitter;
import dev.sinter.serde.csv.CsvWriter;
import dev.sinter.vector.GrowthPolicy;
import java.util.List;

/** The options of one call that say how fields are marked off. */
final class CsvCallOptions {
    final byte quote;
    final boolean trimsStart;
    final boolean trimsEnd;
    final String emptyValue;
    final String nullValue;
    private final String separator;
    private final byte escape;
    private final boolean quotesAll;
    private final boolean escapesQuotes;

    /** Spark's defaults differ between reading and writing. */
    CsvCallOptions(FormatOptions options, boolean writing) {
        String written = options.text("sep", options.text("delimiter", ","));
        if (written.isEmpty()) {
            throw new SinterException("42K06", "The option sep must not be empty");
        }
        if (!options.text("comment", "").isEmpty()
                || !options.text("unescapedQuoteHandling", "STOP_AT_DELIMITER").equalsIgnoreCase("STOP_AT_DELIMITER")
                || options.get("charToEscapeQuoteEscaping") != null) {
            throw SinterException.unsupported(
                    "the options comment, unescapedQuoteHandling and charToEscapeQuoteEscaping in a CSV function");
        }
        separator = written.replace("\\t", "\t").replace("\\\\", "\\");
        quote = character(options, "quote", "\"");
        escape = character(options, "escape", "\\");
        trimsStart = options.flag("ignoreLeadingWhiteSpace", writing);
        trimsEnd = options.flag("ignoreTrailingWhiteSpace", writing);
        quotesAll = options.flag("quoteAll", false);
        escapesQuotes = options.flag("escapeQuotes", true);
        emptyValue = options.text("emptyValue", writing ? "\"\"" : "");
        nullValue = options.text("nullValue", "");
    }

    private static byte character(FormatOptions options, String name, String otherwise) {
        String text = options.text(name, otherwise);
        if (text.length() > 1) {
            throw new SinterException("42K06", "The option " + name + " must be one character");
        }
        if (!text.isEmpty() && text.charAt(0) > 0x7F) {
            throw SinterException.unsupported("a CSV " + name + " that is not ASCII");
        }
        return text.isEmpty() ? 0 : (byte) text.charAt(0);
    }

    /** The record is the whole text, so a line break in it is an ordinary blank. */
    CsvSplitter splitter() {
        StringBuilder blanks = new StringBuilder();
        for (byte blank = 0; CsvWriter.isBlank(blank); blank++) {
            blanks.append((char) blank);
        }
        boolean doubled = escape == quote;
        return new CsvSplitter(new CsvSplitter.Syntax(
                separator,
                quote,
                doubled ? CsvSplitter.NONE : escape,
                doubled ? CsvSplitter.TwoQuotes.ESCAPED : CsvSplitter.TwoQuotes.CLOSING,
                "",
                blanks.toString()));
    }

    CsvWriter writer(GrowthPolicy growth) {
        CsvWriter.Syntax syntax = new CsvWriter.Syntax(
                separator,
                quote == 0 ? CsvSplitter.NONE : quote,
                escape == 0 ? CsvSplitter.NONE : escape,
                '#',
                List.of(),
                nullValue,
                emptyValue,
                quotesAll,
                escapesQuotes,
                trimsStart,
                trimsEnd);
        return new CsvWriter(syntax, CsvWriter.Quoting.SPARK, growth);
    }
}
