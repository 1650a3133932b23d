package dev.sinter.files.csv;

import java.io.Serializable;

/**
 * How one file's records are written. The marks are ASCII characters, or {@link #NONE}.
 *
 * @param separator what stands between fields
 * @param quote what encloses a field that holds separators or line breaks
 * @param escape what, inside quotes, makes a quote or itself ordinary; a doubled quote is always one quote
 * @param comment what starts a line that is ignored
 * @param trimsLeading whether spaces before a field are no part of it
 * @param trimsTrailing whether spaces after a field are no part of it
 * @param skipsEmptyRows whether a line of nothing but separators is blank
 * @param keepsBlankLines whether, in a file of one column, a blank line is a NULL
 */
record CsvDialect(
        int separator,
        int quote,
        int escape,
        int comment,
        boolean trimsLeading,
        boolean trimsTrailing,
        boolean skipsEmptyRows,
        boolean keepsBlankLines)
        implements Serializable {
    /** Equals no byte. */
    static final int NONE = 256;

    static boolean isLineBreak(int value) {
        return value == '\n' || value == '\r';
    }

    /** Whether a line of nothing but this byte is blank. */
    boolean isPadding(byte value) {
        return (value == ' ' || value == '\t') && value != separator && value != quote;
    }

    CsvDialect withSeparator(int mark) {
        return new CsvDialect(
                mark, quote, escape, comment, trimsLeading, trimsTrailing, skipsEmptyRows, keepsBlankLines);
    }

    CsvDialect withEscape(int mark) {
        return new CsvDialect(
                separator, quote, mark, comment, trimsLeading, trimsTrailing, skipsEmptyRows, keepsBlankLines);
    }
}
