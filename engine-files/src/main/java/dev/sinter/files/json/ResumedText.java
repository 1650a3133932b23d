package dev.sinter.files.json;

import java.io.IOException;
import java.io.InputStream;

/** The rest of a text, for a new parser. After a record of an array, a made-up beginning puts the parser in that state. */
final class ResumedText extends InputStream {
    /** Each byte is one token. */
    private static final byte[] ARRAY_SO_FAR = {'[', '{', '}'};

    /** What must be added to the parser's offsets to give those of the text. */
    final long offset;

    /** How many of the parser's first tokens are made up. */
    final int madeUp;

    private final Utf8Stream text;
    private int given;

    ResumedText(Utf8Stream text, boolean inArray) {
        this.text = text;
        madeUp = inArray ? ARRAY_SO_FAR.length : 0;
        offset = text.offset() - madeUp;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int at, int length) throws IOException {
        if (given < madeUp) {
            int count = Math.min(length, madeUp - given);
            System.arraycopy(ARRAY_SO_FAR, given, into, at, count);
            given += count;
            return count;
        }
        try {
            return text.read(into, at, length);
        } catch (MalformedJson e) {
            throw new MalformedJson(e.sqlState, String.valueOf(e.getMessage()), e.offset - offset);
        }
    }
}
