package dev.sinter.datetime;

import dev.sinter.vector.Value;
import org.jspecify.annotations.Nullable;

/** The usual ways in which a pattern ends in an offset from UTC. */
enum OffsetText {
    /** XXX, which stands for {@code Z} or {@code +05:30}. */
    WITH_COLON(6),
    /** Z, which stands for {@code +0530}. */
    COMPACT(5);

    private static final int MOST_HOURS = 17;

    private final int size;

    OffsetText(int size) {
        this.size = size;
    }

    static @Nullable OffsetText of(PatternSyntax.Token token) {
        if (token.letter() == 'X' && token.count() == 3) {
            return WITH_COLON;
        }
        return token.letter() == 'Z' && token.count() <= 3 ? COMPACT : null;
    }

    /** Appends an offset of whole minutes to the text at the start of a holder's own array. */
    void append(int seconds, Value out) {
        int at = out.length;
        byte[] text = out.buffer((long) at + size);
        int minutes = Math.abs(seconds) / 60;
        boolean letter = seconds == 0 && this == WITH_COLON;
        text[at] = (byte) (letter ? 'Z' : seconds < 0 ? '-' : '+');
        text[at + 1] = (byte) ('0' + minutes / 600);
        text[at + 2] = (byte) ('0' + minutes / 60 % 10);
        text[at + 3] = ':';
        text[at + size - 2] = (byte) ('0' + minutes % 60 / 10);
        text[at + size - 1] = (byte) ('0' + minutes % 10);
        out.setBytes(text, 0, at + (letter ? 1 : size));
    }

    /** The length of the usual offset in which a text ends, or 0. */
    int sizeAtEnd(byte[] text, int offset, int length) {
        if (this == WITH_COLON && length > 0 && text[offset + length - 1] == 'Z') {
            return 1;
        }
        int at = offset + length - size;
        boolean usual = length >= size
                && (text[at] == '+' || text[at] == '-')
                && (this == COMPACT || text[at + 3] == ':')
                && pair(text, at + 1) <= MOST_HOURS
                && pair(text, at + size - 2) < 60;
        return usual ? size : 0;
    }

    /** The value of an offset that {@link #sizeAtEnd} has found. */
    int seconds(byte[] text, int at) {
        int sign = text[at] == '-' ? -1 : 1;
        return text[at] == 'Z' ? 0 : sign * (pair(text, at + 1) * 3600 + pair(text, at + size - 2) * 60);
    }

    /** Two digits, or 100 for other text. */
    private static int pair(byte[] text, int at) {
        int tens = text[at] - '0';
        int ones = text[at + 1] - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? 100 : 10 * tens + ones;
    }
}
