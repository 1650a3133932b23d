package dev.sinter.datetime;

import dev.sinter.vector.Value;

/** What the pattern XXX stands for: {@code Z}, or an offset such as {@code +05:30}. */
final class OffsetText {
    private static final int SIZE = 6;
    private static final int MOST_HOURS = 17;

    private OffsetText() {}

    /** Appends an offset of whole minutes to the text at the start of a holder's own array. */
    static void append(int seconds, Value out) {
        int at = out.length;
        byte[] text = out.buffer((long) at + SIZE);
        int minutes = Math.abs(seconds) / 60;
        text[at] = (byte) (seconds == 0 ? 'Z' : seconds < 0 ? '-' : '+');
        text[at + 1] = (byte) ('0' + minutes / 600);
        text[at + 2] = (byte) ('0' + minutes / 60 % 10);
        text[at + 3] = ':';
        text[at + 4] = (byte) ('0' + minutes % 60 / 10);
        text[at + 5] = (byte) ('0' + minutes % 10);
        out.setBytes(text, 0, at + (seconds == 0 ? 1 : SIZE));
    }

    /** The length of the usual offset in which a text ends, or 0. */
    static int sizeAtEnd(byte[] text, int offset, int length) {
        if (length > 0 && text[offset + length - 1] == 'Z') {
            return 1;
        }
        int at = offset + length - SIZE;
        boolean usual = length >= SIZE
                && (text[at] == '+' || text[at] == '-')
                && text[at + 3] == ':'
                && pair(text, at + 1) <= MOST_HOURS
                && pair(text, at + 4) < 60;
        return usual ? SIZE : 0;
    }

    /** The value of an offset that {@link #sizeAtEnd} has found. */
    static int seconds(byte[] text, int at) {
        int sign = text[at] == '-' ? -1 : 1;
        return text[at] == 'Z' ? 0 : sign * (pair(text, at + 1) * 3600 + pair(text, at + 4) * 60);
    }

    /** Two digits, or 100 for other text. */
    private static int pair(byte[] text, int at) {
        int tens = text[at] - '0';
        int ones = text[at + 1] - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? 100 : 10 * tens + ones;
    }
}
