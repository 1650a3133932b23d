package dev.sinter.files.csv;

import dev.sinter.SinterException;
import dev.sinter.datetime.DatetimePattern;
import dev.sinter.datetime.Zone;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.format.FormatRequest;
import dev.sinter.serde.FormatOptions;
import dev.sinter.serde.NumberClassifier;
import dev.sinter.serde.TextType;
import dev.sinter.serde.csv.CsvInference;
import dev.sinter.text.Names;
import dev.sinter.text.TextParsers;
import dev.sinter.types.DataType;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.text.DecimalFormatSymbols;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The user's options, under Spark's names. What is null was not given, and is detected or has Spark's default. */
final class CsvOptions {
    /** What becomes of a malformed record. */
    enum Mode {
        FAILFAST,
        PERMISSIVE,
        DROPMALFORMED
    }

    /** What becomes of a row of units under the header, or of totals under the data. */
    enum ExtraRows {
        FAIL,
        SKIP,
        KEEP
    }

    /** What {@code 12%} stands for. */
    enum Percent {
        FAIL,
        FRACTION,
        NUMBER
    }

    private static final int MAX_NUMBER_BYTES = 1000;
    private static final String UNSET = "\uFFFF";
    private static final byte[][] SPECIALS = {bytes("NaN"), bytes("Infinity"), bytes("-Infinity")};

    final boolean detect;
    final boolean schemaGiven;
    final Zone zone;
    final @Nullable String separator;
    final @Nullable String lineSeparator;
    final int quote;
    final int escape;
    final boolean escapeGiven;
    final boolean quoteGiven;
    final @Nullable Boolean multiLine;
    final int comment;
    final @Nullable Boolean header;
    final @Nullable Boolean enforceSchema;
    final boolean refusesStrayQuotes;
    final boolean inferSchema;
    final boolean preferDate;
    final boolean trimsLeading;
    final boolean trimsTrailing;
    final byte[] nullValue;
    final boolean nullValueGiven;
    final byte[] emptyValue;
    final @Nullable Charset charset;
    final boolean gzip;
    final Map<DataType, DatetimePattern> patterns = new LinkedHashMap<>();
    /** The text of every pattern, by its option's name in lower case. */
    final Map<String, String> writtenPatterns = new HashMap<>();

    final int maxColumns;
    final int maxChars;
    final int skipRows;
    final @Nullable Mode mode;
    final String corruptColumn;
    final ExtraRows extraRows;
    final Percent percent;

    /** The point or the comma, or 0 if it was not given. */
    final int decimalMark;

    /** Whether NaN or an infinity is spelled in a way that a cast does not read. */
    final boolean renamesSpecials;

    /** Whether types and values are Spark's, as they are unless detection or an option that Spark lacks is used. */
    final boolean sparkValues;

    /** Whether Spark's option {@code locale} gives decimals a comma. */
    final boolean localComma;

    /** Types and numbers, where they are Spark's. */
    final CsvInference spark;

    private final byte[][] specials;
    private final ZoneId zoneId;

    CsvOptions(FormatRequest request) {
        FileOptions options = request.options();
        detect = request.detect();
        schemaGiven = request.schemaGiven();
        zoneId = request.zone();
        zone = Zone.of(zoneId);
        String sep = options.text("sep", "delimiter", UNSET);
        separator = sep.equals(UNSET) ? null : unescape(sep);
        String line = options.text("lineSep", "\n");
        lineSeparator = List.of("\n", "\r", "\r\n").contains(unescape(line)) ? null : line;
        quoteGiven = options.has("quote");
        quote = mark("quote", options.text("quote", "\""));
        String escapeText = options.text("escape", UNSET);
        escapeGiven = !escapeText.equals(UNSET);
        int escapeMark = escapeGiven ? mark("escape", escapeText) : '\\';
        escape = escapeMark == quote ? CsvDialect.NONE : escapeMark;
        comment = mark("comment", options.text("comment", ""));
        checkMarks();
        header = optionalFlag(options, "header");
        enforceSchema = optionalFlag(options, "enforceSchema");
        inferSchema = options.flag("inferSchema", detect);
        preferDate = options.flag("preferDate", true);
        trimsLeading = options.flag("ignoreLeadingWhiteSpace", detect);
        trimsTrailing = options.flag("ignoreTrailingWhiteSpace", detect);
        nullValueGiven = options.has("nullValue");
        nullValue = bytes(options.text("nullValue", ""));
        emptyValue = bytes(options.text("emptyValue", ""));
        specials = new byte[][] {
            bytes(options.text("nanValue", "NaN")),
            bytes(options.text("positiveInf", "Inf")),
            bytes(options.text("negativeInf", "-Inf"))
        };
        renamesSpecials = !Arrays.deepEquals(specials, new byte[][] {bytes("NaN"), bytes("Inf"), bytes("-Inf")});
        charset = charset(options.text("encoding", "charset", UNSET));
        gzip = options.text("compression", "codec", "none").equalsIgnoreCase("gzip");
        for (String name : TextType.patternOptions()) {
            readPattern(options, name);
        }
        maxColumns = number(options, "maxColumns", 20_480, 1);
        maxChars = number(options, "maxCharsPerColumn", -1, -1);
        skipRows = number(options, "skipRows", -1, -1);
        String corrupt = options.text("columnNameOfCorruptRecord", UNSET);
        corruptColumn = corrupt.equals(UNSET) ? "_corrupt_record" : corrupt;
        mode = choice(options, "mode", Mode.values());
        extraRows = Objects.requireNonNullElse(
                choice(options, "extraRows", ExtraRows.values()), detect ? ExtraRows.FAIL : ExtraRows.KEEP);
        percent = Objects.requireNonNullElse(choice(options, "percent", Percent.values()), Percent.FAIL);
        sparkValues = !detect && percent == Percent.FAIL && !options.has("decimalSeparator");
        int mark = decimalMark(options);
        decimalMark = sparkValues ? 0 : mark;
        localComma = sparkValues && mark == ',';
        spark = sparkInference();
        multiLine = optionalFlag(options, "multiLine");
        // This changes nothing, since types come from the whole file.
        String ratio = options.text("samplingRatio", "1");
        if (!ratio.equals("1") && !ratio.matches("1\\.0*|0?\\.0*[1-9]\\d*|\\d(\\.\\d+)?[eE]-\\d+")) {
            throw FileOptions.invalid("samplingRatio", "must be above 0 and at most 1, not '" + ratio + "'");
        }
        String handling = options.text("unescapedQuoteHandling", "STOP_AT_DELIMITER");
        refusesStrayQuotes = handling.equalsIgnoreCase("RAISE_ERROR");
        if (!refusesStrayQuotes && !handling.equalsIgnoreCase("STOP_AT_DELIMITER")) {
            throw SinterException.unsupported("the option `unescapedQuoteHandling` with the value '" + handling + "'");
        }
        options.expect("enableDateTimeParsingFallback", "false");
        options.expect("charToEscapeQuoteEscaping", escape == CsvDialect.NONE ? "\0" : String.valueOf((char) escape));
        options.refuseOthers(List.of());
    }

    /** How the fields that become variants are read. */
    FormatOptions forVariants() {
        Map<String, String> values = new HashMap<>(writtenPatterns);
        values.put(Names.key("preferDate"), String.valueOf(preferDate));
        return new FormatOptions(values, zoneId);
    }

    private CsvInference sparkInference() {
        Map<String, String> named = CsvInference.namedNumbers(text(specials[0]), text(specials[1]), text(specials[2]));
        CsvInference.Commas commas = localComma ? CsvInference.Commas.LOCAL : CsvInference.Commas.TEXT;
        return new CsvInference(named, commas, MAX_NUMBER_BYTES, preferDate, patterns::get, zone);
    }

    /** Detection prefers a decimal for fractions, and Spark's rules a double. Neither loses a digit. */
    NumberClassifier.Policy numbers() {
        return new NumberClassifier.Policy(
                true,
                detect ? NumberClassifier.Decimals.AMOUNTS : NumberClassifier.Decimals.NONE,
                NumberClassifier.Overflow.TEXT);
    }

    /** Whether the options let malformed records pass. */
    boolean isLenient() {
        return mode != null && mode != Mode.FAILFAST;
    }

    /** Whether the separators must be translated, because the tokenizer knows only marks of one byte. */
    boolean hasLongMarks() {
        return lineSeparator != null || (separator != null && (separator.length() > 1 || separator.charAt(0) > 0x7F));
    }

    /** NaN or an infinity as a cast reads it, if the text is one. */
    byte @Nullable [] special(byte[] data, int start, int end) {
        for (int i = 0; i < specials.length; i++) {
            if (Arrays.equals(data, start, end, specials[i], 0, specials[i].length)) {
                return SPECIALS[i];
            }
        }
        int first = data[start] == '-' || data[start] == '+' ? start + 1 : start;
        if (TextParsers.spells(data, first, end, "inf") || TextParsers.spells(data, first, end, "infinity")) {
            return SPECIALS[data[start] == '-' ? 2 : 1];
        }
        return TextParsers.spells(data, start, end, "nan") ? SPECIALS[0] : null;
    }

    private void checkMarks() {
        if ("".equals(separator) || "".equals(lineSeparator)) {
            throw FileOptions.invalid("".equals(separator) ? "sep" : "lineSep", "cannot be empty");
        }
        String sep = separator == null ? "," : separator;
        if (sep.indexOf('\n') >= 0 || sep.indexOf('\r') >= 0) {
            throw FileOptions.invalid("sep", "cannot be a line break");
        }
        if (sep.charAt(0) == quote || sep.charAt(0) == comment || sep.equals(lineSeparator)) {
            throw FileOptions.invalid("sep", "must differ from `quote`, `comment` and `lineSep`");
        }
        if (quote != CsvDialect.NONE && quote == comment) {
            throw FileOptions.invalid("comment", "must differ from `quote`");
        }
    }

    private void readPattern(FileOptions options, String name) {
        String pattern = options.text(name, "");
        if (!pattern.isEmpty()) {
            try {
                DatetimePattern prepared = DatetimePattern.forParsing(pattern);
                writtenPatterns.put(Names.key(name), pattern);
                for (DataType type : TextType.DATETIMES) {
                    if (name.equals(TextType.patternOption(type))) {
                        patterns.put(type, prepared);
                    }
                }
            } catch (SinterException e) {
                throw FileOptions.invalid(name, "is wrong. " + e.reason());
            }
        }
    }

    private static int decimalMark(FileOptions options) {
        String locale = options.text("locale", "");
        String implied = locale.isEmpty()
                ? ""
                : String.valueOf(DecimalFormatSymbols.getInstance(Locale.forLanguageTag(locale.replace('_', '-')))
                        .getDecimalSeparator());
        String mark = options.text("decimalSeparator", implied);
        if (!mark.isEmpty() && !mark.equals(".") && !mark.equals(",")) {
            throw FileOptions.invalid("decimalSeparator", "must be '.' or ',', not '" + mark + "'");
        }
        return mark.isEmpty() ? 0 : mark.charAt(0);
    }

    private static @Nullable Boolean optionalFlag(FileOptions options, String name) {
        String value = options.text(name, UNSET);
        if (value.equals(UNSET)) {
            return null;
        }
        if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw FileOptions.invalid(name, "must be true or false, not '" + value + "'");
        }
        return Boolean.valueOf(value);
    }

    private static <E extends Enum<E>> @Nullable E choice(FileOptions options, String name, E[] choices) {
        String value = options.text(name, UNSET);
        for (E choice : choices) {
            if (choice.name().equalsIgnoreCase(value)) {
                return choice;
            }
        }
        if (value.equals(UNSET)) {
            return null;
        }
        throw FileOptions.invalid(name, "must be one of " + Arrays.toString(choices) + ", not '" + value + "'");
    }

    private static int number(FileOptions options, String name, int fallback, int least) {
        String value = options.text(name, String.valueOf(fallback));
        try {
            int number = Integer.parseInt(value);
            if (number >= least) {
                return number;
            }
        } catch (NumberFormatException e) {
            throw new SinterException(
                    "42616", "The option `" + name + "` must be a whole number, not '" + value + "'", e);
        }
        throw FileOptions.invalid(name, "must be at least " + least + ", not " + value);
    }

    private static String text(byte[] bytes) {
        return new String(bytes, StandardCharsets.UTF_8);
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    private static String unescape(String separator) {
        if (separator.startsWith("\\u") && separator.matches("\\\\u\\p{XDigit}{4}")) {
            return String.valueOf((char) Integer.parseInt(separator.substring(2), 16));
        }
        return switch (separator) {
            case "\\t" -> "\t";
            case "\\b" -> "\b";
            case "\\f" -> "\f";
            case "\\n", "\\r", "\\r\\n" -> "\n";
            case "\\\\" -> "\\";
            case "\\'" -> "'";
            case "\\\"" -> "\"";
            default -> separator;
        };
    }

    private static int mark(String option, String value) {
        if (value.length() > 1) {
            throw FileOptions.invalid(option, "must be one character, not '" + value + "'");
        }
        char mark = value.isEmpty() ? 0 : value.charAt(0);
        if (CsvDialect.isLineBreak(mark)) {
            throw FileOptions.invalid(option, "cannot be a line break");
        }
        if (mark > 0x7F) {
            throw SinterException.unsupported("the option `" + option + "` with a character outside ASCII");
        }
        return mark == 0 ? CsvDialect.NONE : mark;
    }

    private static @Nullable Charset charset(String name) {
        try {
            return name.equals(UNSET) ? null : Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new SinterException("42616", "The option `encoding` names no known encoding: '" + name + "'", e);
        }
    }
}
