package dev.sinter.files.csv;

import dev.sinter.serde.csv.CsvSplitter;
import java.io.Serializable;

/**
 * How one file's records are written. The marks are ASCII characters, or {@link #NONE}.
 *
 * @param separator what stands between fields
 * @param quote what encloses a field that holds separators or line breaks
 * @param escape what, inside quotes, makes a quote or itself ordinary
 * @param comment what starts a line that is ignored
 * @param trimsLeading whether spaces before a field are no part of it
 * @param trimsTrailing whether spaces after a field are no part of it
 * @param skipsEmptyRows whether a line of nothing but separators is blank
 * @param keepsNullRows whether such a line is a row of NULLs all the same, if it is as wide as the table
 * @param keepsBlankLines whether, in a file of one column, a blank line is a NULL
 */
record CsvDialect(
        int separator,
        int quote,
        int escape,
        int comment,
        Quoting quoting,
        boolean trimsLeading,
        boolean trimsTrailing,
        boolean skipsEmptyRows,
        boolean keepsNullRows,
        boolean keepsBlankLines)
        implements Serializable {
    static final int NONE = CsvSplitter.NONE;

    /**
     * What quotes mean.
     *
     * @param multiLine whether a line break inside quotes is part of the value, rather than the end of the record
     * @param doubled whether two quotes inside quotes stand for one
     * @param loose whether, as in Spark, text may follow a closing quote and the end of a line may stand for one
     * @param foldsCrLf whether a CRLF inside quotes is read as a line feed, as Spark reads it if lines end so
     * @param quotedNulls whether {@code nullValue} means NULL in a column of text even in quotes
     * @param neverNull whether the writer is known to quote nothing but text, so that {@code ""} is the empty string
     */
    record Quoting(
            boolean multiLine,
            boolean doubled,
            boolean loose,
            boolean foldsCrLf,
            boolean quotedNulls,
            boolean neverNull)
            implements Serializable {}

    /**
     * The dialect as far as the options and the file's name settle it. Under Spark's spellings quotes mean what they do
     * in Spark, except that what a job wrote as CSV is read back as it was written.
     */
    static CsvDialect of(CsvText text, CsvOptions options, int quote, int escape) {
        boolean own = text.isOwnPart();
        boolean asWritten = options.detect || own || (text.isWrittenAsCsv() && !options.isLenient());
        boolean multiLine = options.multiLine != null ? options.multiLine : asWritten;
        boolean loose = !options.detect && !options.refusesStrayQuotes && !(asWritten && multiLine);
        return new CsvDialect(
                options.hasLongMarks()
                        ? SeparatorStream.SEPARATOR
                        : options.separator == null ? ',' : options.separator.charAt(0),
                quote,
                escape,
                options.comment,
                new Quoting(multiLine, asWritten || escape == NONE, loose, false, !asWritten, own),
                options.trimsLeading,
                options.trimsTrailing,
                options.detect && !text.isJobOutput(),
                options.extraRows == CsvOptions.ExtraRows.KEEP,
                options.detect || text.isWrittenAsCsv());
    }

    static boolean isLineBreak(int value) {
        return value == '\n' || value == '\r';
    }

    /** Whether a line of nothing but this byte is blank. */
    boolean isPadding(byte value) {
        return (value == ' ' || value == '\t') && value != separator && value != quote;
    }

    CsvSplitter splitter() {
        StringBuilder padding = new StringBuilder();
        for (char blank : new char[] {' ', '\t'}) {
            if ((trimsTrailing || quoting.loose) && isPadding((byte) blank)) {
                padding.append(blank);
            }
        }
        CsvSplitter.TwoQuotes twoQuotes = quoting.doubled ? CsvSplitter.TwoQuotes.ESCAPED : CsvSplitter.TwoQuotes.TEXT;
        return new CsvSplitter(new CsvSplitter.Syntax(
                Character.toString(separator), quote, escape, twoQuotes, "\n\r", padding.toString()));
    }

    CsvDialect withSeparator(int mark) {
        return with(mark, quoting);
    }

    /** With what the start of the file shows about its writer. */
    CsvDialect withHabits(boolean endsLinesInCrLf, boolean quotesNulls) {
        return with(
                separator,
                new Quoting(
                        quoting.multiLine,
                        quoting.doubled,
                        quoting.loose,
                        quoting.loose && quoting.multiLine && endsLinesInCrLf,
                        quoting.quotedNulls || (quotesNulls && !quoting.neverNull),
                        quoting.neverNull));
    }

    private CsvDialect with(int mark, Quoting rules) {
        return new CsvDialect(
                mark,
                quote,
                escape,
                comment,
                rules,
                trimsLeading,
                trimsTrailing,
                skipsEmptyRows,
                keepsNullRows,
                keepsBlankLines);
    }
}
