package dev.sinter.files.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.sinter.datetime.DatetimePattern;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.format.FormatRequest;
import dev.sinter.serde.FormatOptions;
import dev.sinter.serde.TextType;
import dev.sinter.serde.TextValues;
import dev.sinter.serde.json.InferenceRules;
import dev.sinter.serde.json.JsonText;
import dev.sinter.text.Names;
import dev.sinter.types.DataType;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The options of one JSON table, checked. */
final class JsonOptions {
    /** What becomes of a malformed record. */
    enum Mode {
        FAILFAST,
        DROPMALFORMED,
        PERMISSIVE
    }

    static final int MAX_DEPTH = 200;
    static final int MAX_STRING_LENGTH = 16 << 20;
    static final int MAX_NAME_LENGTH = 10_000;
    static final int MAX_NUMBER_LENGTH = 1000;
    static final int MAX_FIELDS = 10_000;

    private static final List<String> SYNTAX = List.of(
            "allowComments",
            "allowUnquotedFieldNames",
            "allowSingleQuotes",
            "allowNumericLeadingZeros",
            "allowNonNumericNumbers",
            "allowBackslashEscapingAnyCharacter",
            "allowUnquotedControlChars");

    final FormatOptions values;
    final JsonFactory factory;
    final Mode mode;

    /** Whether {@code mode} was not given. An empty string is then NULL where no text fits, as in Spark's default mode. */
    final boolean modeOpen;

    final boolean detect;
    final boolean schemaGiven;
    final boolean multiLine;
    final boolean inferTimestamp;
    final InferenceRules inference;
    final String corruptColumn;

    /** The column that takes each whole record, which may be any JSON value, as a variant; or null. */
    final @Nullable String variantColumn;

    /** Null for UTF-8, or the UTF-16 that a byte order mark announces. */
    final @Nullable Charset encoding;

    /** Empty for line breaks of any kind. */
    final byte[] separator;

    /** Whether ordinary records are decoded from their bytes. Tests compare that with the parser's work. */
    final boolean quick;

    JsonOptions(FormatRequest request, boolean quick) {
        this.quick = quick;
        FileOptions options = request.options();
        Map<String, String> shared = patterns(options, DatetimePattern::forParsing);
        for (String name : SYNTAX) {
            boolean usual = name.equals("allowSingleQuotes") || name.equals("allowNonNumericNumbers");
            shared.put(Names.key(name), String.valueOf(options.flag(name, usual)));
        }
        values = new FormatOptions(shared, request.zone());
        factory = JsonText.factory(values)
                .setStreamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(MAX_DEPTH)
                        .maxStringLength(MAX_STRING_LENGTH)
                        .maxNameLength(MAX_NAME_LENGTH)
                        .maxNumberLength(MAX_NUMBER_LENGTH)
                        .build());
        detect = request.detect();
        schemaGiven = request.schemaGiven();
        modeOpen = !options.has("mode");
        mode = mode(options.text("mode", "FAILFAST"));
        multiLine = options.flag("multiLine", false);
        boolean primitivesAsString = options.flag("primitivesAsString", false);
        boolean prefersDecimal = options.flag("prefersDecimal", false);
        inferTimestamp = options.flag("inferTimestamp", detect);
        inference = new InferenceRules(
                detect ? InferenceRules.Style.DETECTION : InferenceRules.Style.SPARK,
                primitivesAsString,
                prefersDecimal,
                inferTimestamp,
                options.flag("dropFieldIfAllNull", false),
                values);
        corruptColumn = options.text("columnNameOfCorruptRecord", "_corrupt_record");
        variantColumn =
                options.has(FormatOptions.SINGLE_VARIANT) ? options.text(FormatOptions.SINGLE_VARIANT, "") : null;
        encoding = encoding(options.text("encoding", "charset", ""));
        String lineSep = options.text("lineSep", "\n");
        separator = multiLine || lineSep.isBlank() ? new byte[0] : lineSep.getBytes(StandardCharsets.UTF_8);
        checkRatio(options.text("samplingRatio", "1"));
        options.expect("locale", "en-US");
        options.expect("enableDateTimeParsingFallback", "false");
        options.refuseOthers(List.of());
    }

    /** Takes the options that give patterns for dates and times, and has each checked. */
    static Map<String, String> patterns(FileOptions options, Consumer<String> check) {
        Map<String, String> patterns = new HashMap<>();
        for (String name : TextType.patternOptions()) {
            String pattern = options.text(name, "");
            if (!pattern.isEmpty()) {
                check.accept(pattern);
                patterns.put(Names.key(name), pattern);
            }
        }
        return patterns;
    }

    /** Whether a type's values may be spelled in any of the ways that detection knows. */
    boolean readsFreeDates(DataType type) {
        return detect && inferTimestamp && values.pattern(type) == null;
    }

    /** Whether an array or an object that is read as a string keeps the file's spelling, or else becomes compact. */
    boolean keepsSource() {
        return !detect && encoding == null;
    }

    /** Whether a line break between two braces can only lie between two records. */
    boolean allowsSplitting() {
        return separator.length == 0
                && !(multiLine && mode != Mode.FAILFAST)
                && !values.flag("allowComments", false)
                && !values.flag("allowUnquotedControlChars", false)
                && !values.flag("allowBackslashEscapingAnyCharacter", false)
                && (encoding == null || encoding.equals(StandardCharsets.UTF_8));
    }

    private static Mode mode(String name) {
        for (Mode mode : Mode.values()) {
            if (mode.name().equalsIgnoreCase(name)) {
                return mode;
            }
        }
        throw FileOptions.invalid("mode", "must be FAILFAST, DROPMALFORMED or PERMISSIVE, not '" + name + "'");
    }

    private static @Nullable Charset encoding(String name) {
        try {
            return name.isEmpty() ? null : Charset.forName(name);
        } catch (IllegalArgumentException unknown) {
            throw FileOptions.invalid("encoding", "names no encoding: '" + name + "'");
        }
    }

    /** Every record is looked at whatever the ratio, since a sample can miss a field. */
    private static void checkRatio(String text) {
        BigDecimal ratio = TextValues.decimal(text);
        if (ratio == null || ratio.signum() <= 0) {
            throw FileOptions.invalid("samplingRatio", "must be a number above 0, not '" + text + "'");
        }
    }
}
