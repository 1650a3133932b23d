package dev.sinter.files.lines;

import dev.sinter.serde.csv.SwarSearch;
import dev.sinter.text.ScalarText;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Text that is the same in every line, such as a separator or a field's name. A short one is stored as two words. */
public final class Mark {
    public static final Mark NONE = new Mark("");

    public final int length;
    final byte[] bytes;
    private final long first;
    private final long second;

    public Mark(String text) {
        bytes = text.getBytes(StandardCharsets.UTF_8);
        length = bytes.length;
        byte[] padded = Arrays.copyOf(bytes, 2 * Long.BYTES);
        first = SwarSearch.at(padded, 0);
        second = SwarSearch.at(padded, Long.BYTES);
    }

    int write(byte[] text, int at) {
        if (length <= 2 * Long.BYTES) {
            ScalarText.put(text, at, first);
            ScalarText.put(text, at + Long.BYTES, second);
        } else {
            System.arraycopy(bytes, 0, text, at, length);
        }
        return at + length;
    }
}
