package dev.sinter.files.parquet.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.SinterException;
import dev.sinter.files.compression.Repetitive;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SnappyTest {
    private static byte[] compressed(byte[] bytes) {
        PageCompressor compressor = new PageCompressor(CompressionCodec.SNAPPY);
        int length = compressor.compress(bytes, 0, bytes.length);
        return Arrays.copyOf(compressor.output(), length);
    }

    @Test
    void restoresWhatTheLibraryCompressed() {
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            byte[] bytes = Repetitive.bytes(random, random.nextInt(1 << random.nextInt(18)));
            SnappyCompressor library = new SnappyCompressor();
            byte[] input = new byte[library.maxCompressedLength(bytes.length)];
            int length = library.compress(bytes, 0, bytes.length, input, 0, input.length);
            byte[] output = new byte[bytes.length];
            assertThat(Snappy.decompress(input, 0, length, output, output.length))
                    .isEqualTo(bytes.length);
            assertThat(output).isEqualTo(bytes);
        }
    }

    @Test
    void theLibraryRestoresWhatWasCompressed() {
        Random random = new Random(3);
        PageCompressor compressor = new PageCompressor(CompressionCodec.SNAPPY);
        for (int round = 0; round < 600; round++) {
            byte[] bytes = Repetitive.bytes(random, round < 100 ? round : random.nextInt(1 << random.nextInt(20)));
            int offset = random.nextInt(1 + bytes.length / 2);
            int length = compressor.compress(bytes, offset, bytes.length - offset, round % 3 == 0 ? 8 : 1);
            byte[] output = new byte[bytes.length - offset];
            new SnappyDecompressor().decompress(compressor.output(), 0, length, output, 0, output.length);
            assertThat(Arrays.mismatch(output, Arrays.copyOfRange(bytes, offset, bytes.length)))
                    .isEqualTo(-1);
        }
    }

    @Test
    void findsWholeWordsAfterAHeadOfAnyLength() {
        Random random = new Random(4);
        long[] keys = random.longs(200).toArray();
        for (int head = 0; head < Long.BYTES; head++) {
            ByteBuffer page = ByteBuffer.allocate(head + 80_000).position(head);
            while (page.hasRemaining()) {
                page.putLong(keys[random.nextInt(keys.length)]);
            }
            PageCompressor compressor = new PageCompressor(CompressionCodec.SNAPPY);
            assertThat(compressor.compress(page.array(), 0, page.capacity(), Long.BYTES))
                    .isLessThan(32_000);
        }
    }

    @Test
    void readsCopiesWithFourByteDistances() {
        byte[] input = {7, 1 << 2, 'a', 'b', 4 << 2 | 3, 2, 0, 0, 0};
        byte[] output = new byte[7];
        Snappy.decompress(input, 0, input.length, output, output.length);
        assertThat(new String(output, StandardCharsets.UTF_8)).isEqualTo("abababa");
    }

    @Test
    void mutatedInputFailsOrGivesWhatTheLibraryGives() {
        Random random = new Random(2);
        int failures = 0;
        for (int round = 0; round < 2000; round++) {
            int size = 1 + random.nextInt(2000);
            byte[] input = compressed(Repetitive.bytes(random, size));
            input[random.nextInt(input.length)] = (byte) (random.nextBoolean() ? 0 : random.nextInt());
            byte[] output = new byte[size];
            try {
                new PageDecompressor().decompress(CompressionCodec.SNAPPY, input, 0, input.length, output, size);
            } catch (SinterException e) {
                assertThat(e.sqlState()).isEqualTo("22000");
                failures++;
                continue;
            }
            byte[] expected = new byte[size];
            new SnappyDecompressor().decompress(input, 0, input.length, expected, 0, size);
            assertThat(output).isEqualTo(expected);
        }
        assertThat(failures).isPositive();
    }
}
