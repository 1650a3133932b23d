package dev.sinter.files.compression;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class GzipStreamTest {
    private static final String FIRST = "1,one\n".repeat(500);
    private static final String SECOND = "2,two\n".repeat(500);

    @Test
    void readsEveryMemberThroughAnyBuffer() throws IOException {
        byte[] data = members(FIRST, "", SECOND);
        for (int buffer : new int[] {1, 2, 7, 4096}) {
            assertEquals(FIRST + SECOND, read(data, buffer));
            assertEquals(FIRST + SECOND, read(Arrays.copyOf(data, data.length + 100), buffer));
        }
    }

    @Test
    void passesOverTheOptionalPartsOfAHeader() throws IOException {
        byte[] plain = members(FIRST);
        plain[3] = 2 | 4 | 8 | 16;
        ByteArrayOutputStream data = new ByteArrayOutputStream();
        data.write(plain, 0, 10);
        data.write(new byte[] {3, 0, 0, 1, 0, 'a', 0, 'b', 'c', 0, 9, 9});
        data.write(plain, 10, plain.length - 10);
        assertEquals(FIRST, read(data.toByteArray(), 5));
    }

    @Test
    void failsWhereverAMemberIsCut() throws IOException {
        byte[] data = members(FIRST, SECOND);
        for (int length = 0; length < data.length; length++) {
            byte[] cut = Arrays.copyOf(data, length);
            if (length != members(FIRST).length) {
                assertThrows(EOFException.class, () -> read(cut, 16), "cut at " + length);
            }
        }
    }

    @Test
    void failsOnDamageToALaterMember() throws IOException {
        int start = members(FIRST).length;
        int end = members(FIRST, SECOND).length;
        for (int at : new int[] {start, start + 1, start + 2, start + 3, start + 12, end - 6, end - 2}) {
            byte[] data = members(FIRST, SECOND);
            data[at] = (byte) ~data[at];
            assertThrows(IOException.class, () -> read(data, 16), "damage at " + at);
        }
        byte[] wiped = members(FIRST, SECOND, FIRST);
        Arrays.fill(wiped, start, end, (byte) 0);
        assertThrows(IOException.class, () -> read(wiped, 16));
    }

    private static String read(byte[] data, int buffer) throws IOException {
        try (InputStream in = new GzipStream(new ByteArrayInputStream(data), buffer)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private static byte[] members(String... texts) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (String text : texts) {
            try (OutputStream out = new GZIPOutputStream(bytes)) {
                out.write(text.getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }
}
