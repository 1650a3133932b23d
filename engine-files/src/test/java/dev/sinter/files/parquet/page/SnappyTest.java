package dev.sinter.files.parquet.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.SinterException;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SnappyTest {
    private static byte[] repetitive(Random random, int size) {
        byte[] bytes = new byte[size];
        for (int at = 0; at < size; ) {
            int distance = 1 + random.nextInt(1 << random.nextInt(14));
            boolean copied = distance <= at && random.nextBoolean();
            for (int end = Math.min(size, at + 1 + random.nextInt(1 << random.nextInt(10))); at < end; at++) {
                bytes[at] = copied ? bytes[at - distance] : (byte) random.nextInt();
            }
        }
        return bytes;
    }

    private static byte[] compressed(byte[] bytes) {
        PageCompressor compressor = new PageCompressor(CompressionCodec.SNAPPY);
        int length = compressor.compress(bytes, 0, bytes.length);
        return Arrays.copyOf(compressor.output(), length);
    }

    @Test
    void restoresWhatTheLibraryCompressed() {
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            byte[] bytes = repetitive(random, random.nextInt(1 << random.nextInt(18)));
            byte[] input = compressed(bytes);
            byte[] output = new byte[bytes.length];
            assertThat(Snappy.decompress(input, 0, input.length, output, output.length))
                    .isEqualTo(bytes.length);
            assertThat(output).isEqualTo(bytes);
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
            byte[] input = compressed(repetitive(random, size));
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
