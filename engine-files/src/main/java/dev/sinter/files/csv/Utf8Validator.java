package dev.sinter.files.csv;

import dev.sinter.serde.csv.SwarSearch;
import java.nio.charset.StandardCharsets;

/** Makes sure that strings reach a query as well-formed UTF-8. */
final class Utf8Validator {
    static final String REASON =
            "the text is not valid UTF-8; set the option `encoding`, for example to 'windows-1252'";

    static final String MODE_HINT = ", or `mode` or the setting read_mode to PERMISSIVE to replace such bytes";

    private Utf8Validator() {}

    /** The text with U+FFFD for what is not UTF-8. */
    static byte[] mended(byte[] data, int start, int length) {
        return new String(data, start, length, StandardCharsets.UTF_8).getBytes(StandardCharsets.UTF_8);
    }

    /** The array has 8 bytes to spare after the end. */
    static boolean isValid(byte[] data, int start, int end) {
        for (int at = SwarSearch.skipAscii(data, start, end); at < end; at = SwarSearch.skipAscii(data, at, end)) {
            int lead = data[at] & 0xFF;
            int width = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
            if (lead < 0xC2 || lead > 0xF4 || width > end - at) {
                return false;
            }
            // The second byte's range rules out overlong forms, surrogates and code points past the last.
            int second = data[at + 1] & 0xFF;
            int least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
            int greatest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
            if (second < least || second > greatest) {
                return false;
            }
            for (int i = 2; i < width; i++) {
                if ((data[at + i] & 0xC0) != 0x80) {
                    return false;
                }
            }
            at += width;
        }
        return true;
    }
}
