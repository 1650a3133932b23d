package dev.sinter.function.regex;

import dev.sinter.function.text.Utf8;
import dev.sinter.vector.Value;

/** One row's UTF-8 text as the characters that a matcher reads, in arrays that are reused for the next row. */
final class DecodedText implements CharSequence {
    private static final int READS_BETWEEN_POLLS = 1 << 14;

    private byte[] bytes = {};

    private int offset;
    private char[] characters = {};
    private int length;
    private boolean ascii;
    /** Unless the text is ASCII, where each character starts in the bytes, and then where the last one ends. */
    private int[] starts = {};

    private int readsLeft = READS_BETWEEN_POLLS;
    private final Value caller;

    DecodedText(Value caller) {
        this.caller = caller;
    }

    void set(byte[] text, int at, int count) {
        bytes = text;
        offset = at;
        if (characters.length < count) {
            characters = new char[caller.scratch(characters.length, count, Character.BYTES)];
        }
        char[] target = characters;
        int signs = 0;
        for (int i = 0; i < count; i++) {
            target[i] = (char) text[at + i];
            signs |= text[at + i];
        }
        length = count;
        ascii = signs >= 0;
        if (!ascii) {
            decode(at + count);
        }
    }

    private void decode(int end) {
        if (starts.length <= characters.length) {
            starts = new int[caller.scratch(starts.length, characters.length + 1L, Integer.BYTES)];
        }
        length = 0;
        for (int at = offset; at < end; ) {
            int next = bytes[at] >= 0 ? at + 1 : Utf8.next(bytes, at, end);
            starts[length] = at;
            // A position inside a surrogate pair counts as after it, so that no character is ever cut in two.
            starts[length + 1] = next;
            length += Character.toChars(Utf8.codePoint(bytes, at, next), characters, length);
            at = next;
        }
        starts[length] = end;
    }

    /** The offset in {@link #bytes} of the character at an index. */
    int offsetOf(int index) {
        return ascii ? offset + index : starts[index];
    }

    /** The index after so many code points, or the length if there are too few. */
    int skip(int codePoints) {
        int index = 0;
        for (int left = codePoints; left > 0 && index < length; left--) {
            index += Character.isHighSurrogate(characters[index]) ? 2 : 1;
        }
        return index;
    }

    @Override
    public int length() {
        return length;
    }

    /** A matcher cannot be cancelled, so its reads are where a pattern that backtracks for years is stopped. */
    @Override
    public char charAt(int index) {
        if (--readsLeft == 0) {
            readsLeft = READS_BETWEEN_POLLS;
            caller.spend(Integer.MAX_VALUE);
        }
        return characters[index];
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return new String(characters, start, end - start);
    }

    @Override
    public String toString() {
        return new String(characters, 0, length);
    }
}
