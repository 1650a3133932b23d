package dev.sinter.files.parquet.page;

import dev.sinter.SinterException;

/** The ways to compress a page. */
public enum CompressionCodec {
    UNCOMPRESSED(0, 1),
    SNAPPY(1, 22),
    GZIP(2, 1032),
    /** Blocks in Hadoop's frames, or from some writers one bare block. */
    LZ4(5, 255),
    ZSTD(6, 32_768),
    LZ4_RAW(7, 255);

    /** The number that stands for it in a file. */
    public final int code;

    /** The most bytes that one compressed byte can stand for. */
    final int expansion;

    CompressionCodec(int code, int expansion) {
        this.code = code;
        this.expansion = expansion;
    }

    public static CompressionCodec of(int code) {
        for (CompressionCodec codec : values()) {
            if (codec.code == code) {
                return codec;
            }
        }
        throw SinterException.unsupported(
                "the Parquet codec " + (code == 3 ? "LZO" : code == 4 ? "Brotli" : "number " + code));
    }
}
