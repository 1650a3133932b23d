package dev.sinter.files.csv.write;

import dev.sinter.SinterException;
import dev.sinter.datetime.DatetimePattern;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.format.FileEncoding;
import dev.sinter.files.format.FileWriterFormat;
import dev.sinter.serde.FormatOptions;
import dev.sinter.serde.TextType;
import dev.sinter.serde.csv.CsvSplitter;
import dev.sinter.serde.csv.CsvWriter;
import dev.sinter.text.Names;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** CSV as a format to write. */
public final class CsvWriterFormat implements FileWriterFormat {
    private final String separator;
    /** One character, or none. */
    final String quote;

    private final String escape;
    private final String comment;
    final String lineEnd;
    private final String nullValue;
    /** Null for a pair of quotes. */
    private final @Nullable String emptyValue;

    final boolean header;
    final boolean marksNullRows;
    private final boolean quoteAll;
    private final boolean escapeQuotes;
    private final boolean trimStart;
    private final boolean trimEnd;
    final Charset charset;
    final FormatOptions values;

    /**
     * Takes the options that it knows, which have Spark's names.
     *
     * @param marksNullRows whether a row of NULLs is kept from looking like a spreadsheet's blank row, unless the
     *     options say how to spell NULL
     */
    public CsvWriterFormat(FileOptions options, ZoneId zone, boolean marksNullRows) {
        separator = unescape(options.text("sep", "delimiter", ","));
        quote = mark(options, "quote", "\"");
        String escapeGiven = mark(options, "escape", "\\");
        escape = escapeGiven.isEmpty() ? quote : escapeGiven;
        comment = mark(options, "comment", "");
        lineEnd = options.text("lineSep", "\n");
        this.marksNullRows = marksNullRows && !options.has("nullValue");
        nullValue = options.text("nullValue", "");
        String empty = options.text("emptyValue", quote + quote);
        emptyValue = empty.equals(quote + quote) ? null : empty;
        header = options.flag("header", false);
        quoteAll = options.flag("quoteAll", false);
        escapeQuotes = options.flag("escapeQuotes", true);
        trimStart = options.flag("ignoreLeadingWhiteSpace", false);
        trimEnd = options.flag("ignoreTrailingWhiteSpace", false);
        charset = charset(options.text("encoding", "charset", "UTF-8"));
        values = new FormatOptions(patterns(options), zone);
        options.expect("charToEscapeQuoteEscaping", escape);
        options.expect("locale", "en-US");
        options.expect("extension", "csv");
        if (separator.isEmpty() || breaksFields(separator)) {
            throw FileOptions.invalid("sep", "cannot be empty, or hold a quote or a line break");
        }
        if (lineEnd.isEmpty() || (lineEnd.length() > 1 && !lineEnd.equals("\r\n")) || separator.contains(lineEnd)) {
            throw FileOptions.invalid("lineSep", "must be \\r\\n, or one character that is not in `sep`");
        }
        if (breaksFields(nullValue) || nullValue.contains(separator)) {
            throw FileOptions.invalid("nullValue", "cannot hold the separator, a quote or a line break");
        }
        if (emptyValue != null && (breaksFields(emptyValue) || emptyValue.contains(separator))) {
            throw FileOptions.invalid("emptyValue", "cannot hold the separator, a quote or a line break");
        }
    }

    CsvWriter.Syntax syntax(int columns) {
        // With no separator in the file, a reader might take any of the usual ones for it.
        List<String> specials =
                columns == 1 && !quote.isEmpty() ? List.of(lineEnd, ",", ";", "\t", "|") : List.of(lineEnd);
        return new CsvWriter.Syntax(
                separator,
                code(quote),
                code(escape),
                code(comment),
                specials,
                nullValue,
                emptyValue,
                quoteAll,
                escapeQuotes,
                trimStart,
                trimEnd);
    }

    private static int code(String mark) {
        return mark.isEmpty() ? CsvSplitter.NONE : mark.charAt(0);
    }

    private boolean breaksFields(String text) {
        return text.contains("\n") || text.contains("\r") || (!quote.isEmpty() && text.contains(quote));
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

    private static String mark(FileOptions options, String name, String fallback) {
        String mark = options.text(name, fallback);
        if (mark.length() > 1 || mark.equals("\n") || mark.equals("\r")) {
            throw FileOptions.invalid(name, "must be one character other than a line break, not '" + mark + "'");
        }
        if (!mark.isEmpty() && mark.charAt(0) > 0x7F) {
            throw SinterException.unsupported("the option `" + name + "` with a character outside ASCII");
        }
        return mark.equals("\0") ? "" : mark;
    }

    private static Charset charset(String name) {
        Charset charset;
        try {
            charset = Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new SinterException("42616", "The option `encoding` names no known encoding: '" + name + "'", e);
        }
        if (!charset.canEncode()) {
            throw SinterException.unsupported("writing the encoding " + name);
        }
        return charset;
    }

    private static Map<String, String> patterns(FileOptions options) {
        Map<String, String> patterns = new HashMap<>();
        for (String name : TextType.patternOptions()) {
            String pattern = options.text(name, "");
            if (!pattern.isEmpty()) {
                try {
                    DatetimePattern.forFormatting(pattern);
                } catch (SinterException e) {
                    throw FileOptions.invalid(name, "is wrong. " + e.reason());
                }
                patterns.put(Names.key(name), pattern);
            }
        }
        return patterns;
    }

    @Override
    public String extension() {
        return ".csv";
    }

    @Override
    public void check(Schema schema) {
        for (Field field : schema.fields()) {
            DataType type = field.type();
            TextType text = TextType.of(type);
            if (text == TextType.NESTED
                    || text == TextType.BINARY
                    || text == TextType.VARIANT
                    || text == TextType.OPAQUE) {
                throw SinterException.unsupported("the column " + Names.quote(field.name()) + " of type " + type.sql()
                                + " in CSV; convert it with "
                                + (type == AtomicType.BINARY ? "base64 or hex" : "to_json"))
                        .named("UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE");
            }
        }
    }

    @Override
    public FileEncoding encoding(Schema schema) {
        return new CsvEncoding(schema, this);
    }
}
