package dev.sinter.files.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.sinter.text.Names;
import java.io.IOException;
import java.nio.charset.Charset;

/** A fault at a place in the text that is being read. Whoever knows the file turns it into the user's error. */
final class MalformedJson extends IOException {
    private static final long serialVersionUID = 1;

    /** Ends the reason of every fault that a lenient mode lets pass. */
    static final String MODE_HINT =
            ". To keep or drop such records, set the option `mode` to PERMISSIVE or DROPMALFORMED. To read all files as Spark does, set read_mode to permissive";

    final String sqlState;

    /** In bytes of UTF-8, from the start of the stream or the parser's input. */
    final long offset;

    MalformedJson(String sqlState, String reason, long offset) {
        super(reason);
        this.sqlState = sqlState;
        this.offset = offset;
    }

    /** A fault in the parser's current token. */
    MalformedJson(String sqlState, String reason, JsonParser parser) {
        this(sqlState, reason, parser.currentTokenLocation().getByteOffset());
    }

    static MalformedJson duplicateKey(JsonParser parser) throws IOException {
        String reason = "the key " + Names.quote(parser.currentName()) + " occurs twice in one object";
        return new MalformedJson("22030", reason + ", in the same or another case" + MODE_HINT, parser);
    }

    static MalformedJson encoding(Charset expected, long offset) {
        String reason = "the text is not valid " + expected + "; name its encoding in the option `encoding`";
        return new MalformedJson("22021", reason + MODE_HINT, offset);
    }

    /** Says what Jackson found, in terms of this engine's options and limits. */
    static MalformedJson of(IOException failure, JsonParser parser) {
        if (failure instanceof MalformedJson known) {
            return known;
        }
        long here = parser.currentLocation().getByteOffset();
        if (!(failure instanceof JsonProcessingException syntax)) {
            return new MalformedJson("22032", String.valueOf(failure.getMessage()), here);
        }
        String reason = syntax.getOriginalMessage();
        if (failure instanceof StreamConstraintsException) {
            return new MalformedJson("54000", limit(reason), here);
        }
        if (reason.contains("end-of-input")) {
            return new MalformedJson("22032", "the text ends in the middle of a value; is it truncated?", here);
        }
        String hint = reason.contains("ALLOW_COMMENTS")
                ? "; the option `allowComments` permits comments"
                : reason.contains("Leading zeroes")
                        ? "; the option `allowNumericLeadingZeros` permits them"
                        : reason.contains("CTRL-CHAR") && reason.contains("unquoted")
                                ? "; the option `allowUnquotedControlChars` permits it"
                                : "";
        reason = reason.replaceAll("(?s) \\((not recognized as one since|for \\w+ starting at).*|: enable `.*", "");
        long offset = syntax.getLocation() == null ? here : syntax.getLocation().getByteOffset();
        return new MalformedJson("22032", reason.replaceAll("\\p{Cc}", "?") + hint, offset);
    }

    private static String limit(String reason) {
        if (reason.contains("nesting")) {
            return "values are nested deeper than the limit of " + JsonOptions.MAX_DEPTH + " levels";
        }
        if (reason.startsWith("String")) {
            return "a value is longer than the limit of " + JsonOptions.MAX_STRING_LENGTH + " characters";
        }
        if (reason.startsWith("Name")) {
            return "a key is longer than the limit of " + JsonOptions.MAX_NAME_LENGTH + " bytes";
        }
        return reason.startsWith("Number")
                ? "a number is longer than the limit of " + JsonOptions.MAX_NUMBER_LENGTH + " digits"
                : reason;
    }
}
