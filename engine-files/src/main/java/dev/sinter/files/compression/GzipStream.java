package dev.sinter.files.compression;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import java.util.zip.ZipException;

/**
 * The content of all the members of gzip data (RFC 1952). The JDK's stream takes a later member whose header is cut or
 * damaged for the end of the data, and so loses rows silently. Here only zeros, with which tapes and archives pad a
 * file, may follow the last member. Data that ends early is an {@link EOFException}, and other damage a {@link
 * ZipException}.
 */
final class GzipStream extends InputStream {
    private static final int HEADER_CHECK = 2;
    private static final int EXTRA = 4;
    private static final int NAME = 8;
    private static final int COMMENT = 16;
    private static final int RESERVED = 0xE0;

    private final InputStream source;
    private final byte[] buffer;
    private final Inflater inflater = new Inflater(true);
    private final CRC32 checksum = new CRC32();
    private int position;
    private int limit;
    private int members;
    private boolean inMember;

    GzipStream(InputStream source, int bufferBytes) {
        this.source = source;
        buffer = new byte[bufferBytes];
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (length == 0) {
            return 0;
        }
        while (inMember || startMember()) {
            int count = inflate(into, offset, length);
            checksum.update(into, offset, count);
            if (inflater.finished()) {
                endMember();
            }
            if (count > 0) {
                return count;
            }
        }
        return -1;
    }

    @Override
    public void close() throws IOException {
        inflater.end();
        source.close();
    }

    private int inflate(byte[] into, int offset, int length) throws IOException {
        // A member's trailer follows its data, so there is always another byte.
        require();
        inflater.setInput(buffer, position, limit - position);
        try {
            int count = inflater.inflate(into, offset, length);
            position = limit - inflater.getRemaining();
            return count;
        } catch (DataFormatException e) {
            throw damaged(String.valueOf(e.getMessage()));
        }
    }

    /** Reads the next member's header, and says whether there is one. */
    private boolean startMember() throws IOException {
        boolean padded = false;
        for (; members > 0 && hasInput() && buffer[position] == 0; position++) {
            padded = true;
        }
        if (members > 0 && !hasInput()) {
            return false;
        }
        members++;
        if (padded || number(1) != 0x1F || number(1) != 0x8B || number(1) != 8) {
            throw damaged("it has no gzip header");
        }
        int flags = number(1);
        if ((flags & RESERVED) != 0) {
            throw damaged("its header has unknown flags");
        }
        pass(6);
        pass((flags & EXTRA) == 0 ? 0 : number(2));
        for (int texts = Integer.bitCount(flags & (NAME | COMMENT)); texts > 0; ) {
            texts -= number(1) == 0 ? 1 : 0;
        }
        pass((flags & HEADER_CHECK) == 0 ? 0 : 2);
        inflater.reset();
        checksum.reset();
        inMember = true;
        return true;
    }

    private void endMember() throws IOException {
        if (number(4) != (int) checksum.getValue() || number(4) != (int) inflater.getBytesWritten()) {
            throw damaged("its checksum is wrong");
        }
        inMember = false;
    }

    private void pass(int bytes) throws IOException {
        for (int i = 0; i < bytes; i++) {
            number(1);
        }
    }

    /** The next bytes, the least significant first. */
    private int number(int bytes) throws IOException {
        int value = 0;
        for (int i = 0; i < bytes; i++) {
            require();
            value |= (buffer[position++] & 0xFF) << (8 * i);
        }
        return value;
    }

    private void require() throws IOException {
        if (!hasInput()) {
            throw new EOFException("member " + members + " ends early");
        }
    }

    private boolean hasInput() throws IOException {
        if (position == limit) {
            position = 0;
            limit = source.readNBytes(buffer, 0, buffer.length);
        }
        return position < limit;
    }

    private ZipException damaged(String reason) {
        return new ZipException("member " + members + " is damaged: " + reason);
    }
}
