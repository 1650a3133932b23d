package dev.sinter.files.delta.log;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** The text of ZeroMQ's base 85, in which five characters stand for four bytes. */
final class Z85 {
    private static final String DIGITS =
            "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#";

    private Z85() {}

    /** Pads the bytes with zeros to a multiple of four. */
    static String encode(byte[] bytes) {
        ByteBuffer words = ByteBuffer.wrap(Arrays.copyOf(bytes, (bytes.length + 3) / 4 * 4));
        char[] text = new char[words.remaining() / 4 * 5];
        for (int start = 0; start < text.length; start += 5) {
            long word = Integer.toUnsignedLong(words.getInt());
            for (int i = 4; i >= 0; i--) {
                text[start + i] = DIGITS.charAt((int) (word % 85));
                word /= 85;
            }
        }
        return new String(text);
    }

    static byte[] decode(String text) {
        if (text.length() % 5 != 0) {
            throw new IllegalArgumentException("its text is not base 85");
        }
        ByteBuffer words = ByteBuffer.allocate(text.length() / 5 * 4);
        for (int start = 0; start < text.length(); start += 5) {
            long word = 0;
            for (int i = 0; i < 5; i++) {
                int digit = DIGITS.indexOf(text.charAt(start + i));
                if (digit < 0) {
                    throw new IllegalArgumentException("its text is not base 85");
                }
                word = word * 85 + digit;
            }
            words.putInt((int) word);
        }
        return words.array();
    }
}
