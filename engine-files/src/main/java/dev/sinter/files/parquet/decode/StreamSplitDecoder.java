package dev.sinter.files.parquet.decode;

import dev.sinter.files.parquet.metadata.Corruption;
import dev.sinter.files.parquet.metadata.SchemaNode;
import dev.sinter.files.parquet.page.PageReader;
import dev.sinter.vector.ColumnVector;

/** BYTE_STREAM_SPLIT: the first bytes of all values, then the second bytes, and so on. */
final class StreamSplitDecoder implements ValueDecoder {
    private final PageInput input;
    private final SchemaNode leaf;
    private final int total;
    private byte[] joined = new byte[0];
    private int done;

    StreamSplitDecoder(PageInput input, SchemaNode leaf) {
        if (input.remaining() % leaf.width() != 0) {
            throw Corruption.of("a page's byte streams differ in length");
        }
        this.input = input;
        this.leaf = leaf;
        total = input.remaining() / leaf.width();
    }

    @Override
    public void read(ColumnVector out, int count) {
        if (count > total - done) {
            throw PageInput.cutShort();
        }
        int width = leaf.width();
        if (joined.length < count * width + PageReader.PADDING) {
            joined = new byte[count * width + PageReader.PADDING];
        }
        byte[] streams = input.bytes;
        for (int stream = 0; stream < width; stream++) {
            int from = input.position + stream * total + done;
            for (int i = 0; i < count; i++) {
                joined[i * width + stream] = streams[from + i];
            }
        }
        done += count;
        new PlainDecoder(new PageInput(joined, 0, count * width), leaf).read(out, count);
    }
}
