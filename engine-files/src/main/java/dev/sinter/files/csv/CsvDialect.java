package dev.sinter.files.csv;

import dev.sinter.SinterException;
import dev.sinter.datetime.DatetimePattern;
import dev.sinter.files.access.FileOptions;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How a CSV file is written. The marks are ASCII characters, or {@link #NONE}.
 *
 * @param separator what stands between fields
 * @param quote what encloses a field that holds separators or line breaks
 * @param escape what, inside quotes, makes a quote or itself ordinary; a doubled quote is always one quote
 * @param comment what starts a line that is ignored
 * @param header whether each file's first record is ignored
 * @param nullValue text that stands for NULL, besides an empty field without quotes
 * @param charset UTF-8, or an encoding of one byte to a character that agrees with ASCII
 * @param patterns how dates and timestamps are written, for each type that is not read as a cast reads it
 */
record CsvDialect(
        int separator,
        int quote,
        int escape,
        int comment,
        boolean header,
        String nullValue,
        Charset charset,
        Map<DataType, DatetimePattern> patterns) {
    /** Equals no byte. */
    static final int NONE = 256;

    /** Takes the options that describe the dialect, with Spark's names and defaults. */
    static CsvDialect of(FileOptions options) {
        String separator = unescape(options.text("sep", "delimiter", ","));
        if (separator.isEmpty()) {
            throw FileOptions.invalid("sep", "cannot be empty");
        }
        if (separator.length() > 1) {
            throw SinterException.unsupported("the option `sep` with more than one character");
        }
        int quote = mark("quote", options.text("quote", "\""));
        int escape = mark("escape", options.text("escape", "\\"));
        CsvDialect dialect = new CsvDialect(
                ascii("sep", separator.charAt(0)),
                quote,
                escape == quote ? NONE : escape,
                mark("comment", options.text("comment", "")),
                options.flag("header", false),
                options.text("nullValue", ""),
                charset(options.text("encoding", "charset", "UTF-8")),
                patterns(options));
        if (dialect.separator == quote || dialect.separator == dialect.comment) {
            throw FileOptions.invalid("sep", "must differ from `quote` and `comment`");
        }
        if (quote != NONE && quote == dialect.comment) {
            throw FileOptions.invalid("comment", "must differ from `quote`");
        }
        return dialect;
    }

    private static Map<DataType, DatetimePattern> patterns(FileOptions options) {
        Map<DataType, DatetimePattern> patterns = new HashMap<>();
        List<String> names = List.of("dateFormat", "timestampFormat", "timestampNTZFormat");
        List<DataType> types = List.of(AtomicType.DATE, AtomicType.TIMESTAMP, AtomicType.TIMESTAMP_NTZ);
        for (int i = 0; i < names.size(); i++) {
            String pattern = options.text(names.get(i), "");
            if (!pattern.isEmpty()) {
                try {
                    patterns.put(types.get(i), DatetimePattern.forParsing(pattern));
                } catch (SinterException e) {
                    throw FileOptions.invalid(names.get(i), "is wrong. " + e.reason());
                }
            }
        }
        return patterns;
    }

    static boolean isLineBreak(int value) {
        return value == '\n' || value == '\r';
    }

    /** Whether a line of nothing but this byte is blank. */
    boolean isPadding(byte value) {
        return (value == ' ' || value == '\t') && value != separator && value != quote;
    }

    private static String unescape(String separator) {
        return switch (separator) {
            case "\\t" -> "\t";
            case "\\b" -> "\b";
            case "\\f" -> "\f";
            case "\\\\" -> "\\";
            case "\\'" -> "'";
            case "\\\"" -> "\"";
            case "\\u0000" -> "\0";
            default -> separator;
        };
    }

    private static int mark(String option, String value) {
        if (value.length() > 1) {
            throw FileOptions.invalid(option, "must be one character, not '" + value + "'");
        }
        return value.isEmpty() || value.charAt(0) == 0 ? NONE : ascii(option, value.charAt(0));
    }

    private static int ascii(String option, char mark) {
        if (isLineBreak(mark)) {
            throw FileOptions.invalid(option, "cannot be a line break");
        }
        if (mark > 0x7F) {
            throw SinterException.unsupported("the option `" + option + "` with a character outside ASCII");
        }
        return mark;
    }

    private static Charset charset(String name) {
        Charset charset;
        try {
            charset = Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new SinterException("42616", "The option `encoding` names no known encoding: '" + name + "'", e);
        }
        byte[] ascii = new byte[0x80];
        for (int i = 0; i < ascii.length; i++) {
            ascii[i] = (byte) i;
        }
        boolean singleByte = charset.canEncode()
                && charset.newEncoder().maxBytesPerChar() == 1
                && new String(ascii, charset).equals(new String(ascii, StandardCharsets.US_ASCII));
        if (!singleByte && !charset.equals(StandardCharsets.UTF_8)) {
            throw SinterException.unsupported("the option `encoding` with the value '" + name + "'");
        }
        return charset;
    }
}
