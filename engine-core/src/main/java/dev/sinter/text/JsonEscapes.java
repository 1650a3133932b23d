package dev.sinter.text;

/** Escapes UTF-8 text for a string in JSON. */
public final class JsonEscapes {
    /** The letters that stand for the control characters from 0 on, where u means four digits. */
    private static final String LETTERS = "uuuuuuuubtnufruuuuuuuuuuuuuuuuuu";

    private static final String HEX = "0123456789ABCDEF";

    private JsonEscapes() {}

    /** How many bytes a string gains by its escapes. */
    public static long escapeBytes(byte[] data, int start, int length) {
        long extra = 0;
        for (int i = start; i < start + length; i++) {
            int character = data[i] & 0xFF;
            if (character < ' ') {
                extra += LETTERS.charAt(character) == 'u' ? 5 : 1;
            } else if (character == '"' || character == '\\') {
                extra++;
            }
        }
        return extra;
    }

    /** Writes a string with its escapes but without quotes, and returns the position after it. */
    public static int escape(byte[] data, int start, int length, byte[] target, int to) {
        int at = to;
        for (int i = start; i < start + length; i++) {
            int character = data[i] & 0xFF;
            if (character < ' ' || character == '"' || character == '\\') {
                target[at++] = '\\';
            }
            target[at++] = (byte) (character < ' ' ? LETTERS.charAt(character) : character);
            if (character < ' ' && LETTERS.charAt(character) == 'u') {
                target[at++] = '0';
                target[at++] = '0';
                target[at++] = (byte) HEX.charAt(character >> 4);
                target[at++] = (byte) HEX.charAt(character & 15);
            }
        }
        return at;
    }
}
