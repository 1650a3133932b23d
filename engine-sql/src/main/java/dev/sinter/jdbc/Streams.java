package dev.sinter.jdbc;

import dev.sinter.SinterException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;

/** Reads a parameter's stream at once. One that ends before its stated length is an error. */
final class Streams {
    static final long TO_THE_END = Long.MAX_VALUE;

    private Streams() {}

    static byte[] bytes(InputStream stream, long length) throws SQLException {
        JdbcErrors.requireNotNegative(length, "length");
        try {
            byte[] bytes = length == TO_THE_END
                    ? stream.readAllBytes()
                    : stream.readNBytes(JdbcErrors.toInt(length, "length"));
            requireLength(bytes.length, length);
            return bytes;
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    static String ascii(InputStream stream, long length) throws SQLException {
        byte[] bytes = bytes(stream, length);
        for (byte character : bytes) {
            if (character < 0) {
                throw JdbcErrors.of("22021", "The stream is not ASCII: use setCharacterStream");
            }
        }
        return new String(bytes, StandardCharsets.US_ASCII);
    }

    static String text(Reader stream, long length) throws SQLException {
        JdbcErrors.requireNotNegative(length, "length");
        StringBuilder text = new StringBuilder();
        char[] buffer = new char[1024];
        try {
            while (text.length() < length) {
                int count = stream.read(buffer, 0, (int) Math.min(buffer.length, length - text.length()));
                if (count < 0) {
                    break;
                }
                text.append(buffer, 0, count);
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
        requireLength(text.length(), length);
        return text.toString();
    }

    private static void requireLength(int read, long stated) throws SQLException {
        if (stated != TO_THE_END && read < stated) {
            throw JdbcErrors.of("22026", "The stream ended after " + read + " of its stated " + stated + " units");
        }
    }

    private static SQLException unreadable(IOException cause) {
        return JdbcErrors.from(new SinterException("58030", "Cannot read the parameter's stream: " + cause, cause));
    }
}
