package dev.sinter.connect.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sinter.SinterException;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Reads the files and folders of zip and tar archives. */
final class Archives {
    private static final int BLOCK = 512;
    private static final int LONGEST_NOTE = 1 << 16;
    private static final Pattern NOTED_PATH = Pattern.compile("(?m)^\\d+ path=(.*)$");

    private Archives() {}

    /** Takes each entry in turn. A folder has no content. */
    interface Visitor {
        void visit(String path, @Nullable InputStream content, boolean executable) throws IOException;
    }

    /** The ending of {@code name}, before any {@code #}, says what kind the archive is. */
    static void read(Path file, String name, Visitor visitor) throws IOException {
        String plain = name.split("#", 2)[0];
        if (plain.endsWith(".zip") || plain.endsWith(".jar")) {
            try (ZipFile zip = new ZipFile(file.toFile())) {
                for (ZipEntry entry : Collections.list(zip.entries())) {
                    try (InputStream content = zip.getInputStream(entry)) {
                        visitor.visit(entry.getName(), entry.isDirectory() ? null : content, false);
                    }
                }
            }
        } else if (plain.endsWith(".tar") || plain.endsWith(".tar.gz") || plain.endsWith(".tgz")) {
            try (InputStream raw = new BufferedInputStream(Files.newInputStream(file));
                    InputStream in = plain.endsWith(".tar") ? raw : new GZIPInputStream(raw)) {
                readTar(in, visitor);
            }
        } else {
            throw SinterException.unsupported("the archive " + name + ", which is no zip, jar, tar, tar.gz or tgz");
        }
    }

    /** Each entry is a header block and its content in whole blocks. A long name comes in an entry before its own. */
    private static void readTar(InputStream in, Visitor visitor) throws IOException {
        String longName = null;
        for (byte[] header = in.readNBytes(BLOCK); header.length > 0 && header[0] != 0; header = in.readNBytes(BLOCK)) {
            if (header.length < BLOCK) {
                throw new EOFException("the archive is cut short");
            }
            String prefix = text(header, 257, 6).equals("ustar") ? text(header, 345, 155) : "";
            String path = longName != null ? longName : (prefix.isEmpty() ? "" : prefix + "/") + text(header, 0, 100);
            long size = octal(header, 124, 12);
            Entry content = new Entry(in, size);
            longName = null;
            switch (header[156]) {
                case 0, '0' -> visitor.visit(path, content, (octal(header, 100, 8) & 1 << 6) != 0);
                case '5' -> visitor.visit(path, null, false);
                case 'L' -> {
                    byte[] note = content.readNBytes(LONGEST_NOTE);
                    longName = text(note, 0, note.length);
                }
                case 'x' -> {
                    Matcher noted = NOTED_PATH.matcher(new String(content.readNBytes(LONGEST_NOTE), UTF_8));
                    longName = noted.find() ? noted.group(1) : null;
                }
                case 'g' -> {}
                default -> throw SinterException.unsupported("links and devices in an archive, such as " + path);
            }
            in.skipNBytes(content.left + (-size & (BLOCK - 1)));
        }
    }

    private static String text(byte[] header, int at, int room) {
        int length = 0;
        while (length < room && header[at + length] != 0) {
            length++;
        }
        return new String(header, at, length, UTF_8);
    }

    private static long octal(byte[] header, int at, int room) throws IOException {
        try {
            return Long.parseUnsignedLong(text(header, at, room).strip(), 8);
        } catch (NumberFormatException e) {
            throw new IOException("it is no tar archive", e);
        }
    }

    /** The next so many bytes of an archive. */
    private static final class Entry extends InputStream {
        private final InputStream archive;
        private long left;

        Entry(InputStream archive, long size) {
            this.archive = archive;
            left = size;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (left == 0) {
                return -1;
            }
            int read = archive.read(into, offset, (int) Math.min(length, left));
            if (read < 0) {
                throw new EOFException("the archive is cut short");
            }
            left -= read;
            return read;
        }
    }
}
