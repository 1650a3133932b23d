package dev.sinter.files.compression.zstd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.files.compression.Repetitive;
import io.airlift.compress.zstd.ZstdCompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ZstdTest {
    private final Random random = new Random(1);
    private final ZstdEncoder encoder = new ZstdEncoder();
    private final ZstdDecoder decoder = new ZstdDecoder();

    /** From the middle of an array, as pages are. */
    private byte[] compressed(byte[] bytes) {
        int offset = random.nextInt(20);
        byte[] input =
                ByteBuffer.allocate(offset + bytes.length).put(offset, bytes).array();
        byte[] output = new byte[(int) ZstdEncoder.maxLength(bytes.length)];
        return Arrays.copyOf(output, encoder.compress(input, offset, bytes.length, output));
    }

    private static byte[] compressedByTheLibrary(byte[] bytes) {
        ZstdCompressor library = new ZstdCompressor();
        byte[] output = new byte[library.maxCompressedLength(bytes.length) + 64];
        return Arrays.copyOf(output, library.compress(bytes, 0, bytes.length, output, 0, output.length));
    }

    private byte[] restored(byte[] frames, int size) {
        byte[] output = new byte[size];
        return Arrays.copyOf(output, decoder.decompress(frames, 0, frames.length, output, size));
    }

    private void comesBack(byte[] bytes) {
        byte[] frame = compressed(bytes);
        byte[] output = new byte[bytes.length];
        new ZstdDecompressor().decompress(frame, 0, frame.length, output, 0, output.length);
        assertThat(Arrays.mismatch(output, bytes)).isEqualTo(-1);
        assertThat(Arrays.mismatch(restored(frame, bytes.length), bytes)).isEqualTo(-1);
        assertThat(Arrays.mismatch(restored(compressedByTheLibrary(bytes), bytes.length), bytes))
                .isEqualTo(-1);
    }

    @Test
    void agreesWithTheLibraryBothWays() {
        for (int round = 0; round < 800; round++) {
            comesBack(Repetitive.bytes(random, round < 100 ? round : random.nextInt(1 << random.nextInt(20))));
        }
    }

    @Test
    void sizesAroundABlockComeBack() {
        for (int size = ZstdFormat.LARGEST_BLOCK - 2; size < ZstdFormat.LARGEST_BLOCK + 3; size++) {
            comesBack(new byte[size]);
            comesBack(Repetitive.bytes(random, size));
        }
    }

    @Test
    void copiesNothingFromBeyondItsWindow() {
        byte[] bytes = new byte[(1 << RepeatFinder.WINDOW_LOG) + 6000];
        for (int i = 0; i < 3000; i++) {
            bytes[i] = (byte) random.nextInt();
            bytes[bytes.length - 3000 + i] = bytes[i];
        }
        comesBack(bytes);
        assertThat(compressed(bytes).length).isBetween(6000, 7000);
    }

    @Test
    void limitsTheCodesOfVeryRareBytes() {
        // Each byte is half as frequent as the one before, which asks for codes of up to 17 bits.
        int[] counts = new int[256];
        for (int value = 0; value < 40; value++) {
            counts[value] = Math.max(1, 65_536 >> value);
        }
        HuffmanCode code = new HuffmanCode();
        code.fit(counts);
        int space = 0;
        for (int value = 0; value < 40; value++) {
            assertThat(code.codes[value] & 255).isBetween(1, ZstdFormat.LONGEST_HUFFMAN_CODE);
            space += 2048 >> (code.codes[value] & 255);
        }
        assertThat(space).isEqualTo(2048);
    }

    @Test
    void readsSeveralFramesAndSkipsTheSkippable() {
        byte[] first = compressed(new byte[] {1, 2});
        byte[] skippable = {0x53, 0x2A, 0x4D, 0x18, 2, 0, 0, 0, 9, 9};
        byte[] second = compressedByTheLibrary(new byte[] {3});
        byte[] frames = ByteBuffer.allocate(first.length + skippable.length + second.length)
                .put(first)
                .put(skippable)
                .put(second)
                .array();
        assertThat(restored(frames, 3)).containsExactly(1, 2, 3);
        assertThatThrownBy(() -> restored(frames, 2)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> restored(Arrays.copyOf(frames, frames.length - 1), 3))
                .hasMessageContaining("cut short");
    }

    /** The library's frames have checksums. */
    @Test
    void aDamagedFrameFailsOrGivesTheSameBytes() {
        int failures = 0;
        for (int round = 0; round < 4000; round++) {
            byte[] bytes = Repetitive.bytes(random, 1 + random.nextInt(3000));
            byte[] frame = compressedByTheLibrary(bytes);
            frame[random.nextInt(Math.min(frame.length, 16 << random.nextInt(8)))] = (byte) random.nextInt();
            try {
                assertThat(Arrays.mismatch(restored(frame, bytes.length), bytes))
                        .isEqualTo(-1);
            } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                failures++;
            }
        }
        assertThat(failures).isGreaterThan(3000);
    }
}
