package dev.sinter.files.parquet.metadata;

import dev.sinter.SinterException;

/** How a page lays out its values or levels. */
public enum PageEncoding {
    PLAIN(0),
    PLAIN_DICTIONARY(2),
    RLE(3),
    BIT_PACKED(4),
    DELTA_BINARY_PACKED(5),
    DELTA_LENGTH_BYTE_ARRAY(6),
    DELTA_BYTE_ARRAY(7),
    RLE_DICTIONARY(8),
    BYTE_STREAM_SPLIT(9);

    private static final PageEncoding[] ALL = values();

    /** The number that stands for it in a file. */
    public final int code;

    PageEncoding(int code) {
        this.code = code;
    }

    public static PageEncoding of(int code) {
        for (PageEncoding encoding : ALL) {
            if (encoding.code == code) {
                return encoding;
            }
        }
        throw SinterException.unsupported("the Parquet encoding " + (code == 10 ? "ALP" : "number " + code));
    }

    /** Whether a data page holds positions in the chunk's dictionary. */
    public boolean usesDictionary() {
        return this == PLAIN_DICTIONARY || this == RLE_DICTIONARY;
    }
}
