package dev.sinter.files.compression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.context.Workers;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class ReadAheadTest {
    private static final Workers EAGER = new Workers() {
        @Override
        public int threads() {
            return 2;
        }

        @Override
        public void forEach(int tasks, IntConsumer task) {
            SERIAL.forEach(tasks, task);
        }

        @Override
        public void offer(Runnable work) {
            new Thread(work).start();
        }
    };

    @Test
    void bytesComeInOrderWithOrWithoutASpareThread() throws IOException {
        for (Workers workers : List.of(Workers.SERIAL, EAGER)) {
            for (int size : new int[] {0, 999, 1000, 1001, 200_000}) {
                byte[] bytes = random(size);
                try (InputStream in = new ReadAhead(new ByteArrayInputStream(bytes), 1000, 4, workers)) {
                    assertThat(in.readAllBytes()).isEqualTo(bytes);
                }
            }
        }
    }

    @Test
    void aFailureComesAfterThePiecesBeforeIt() throws IOException {
        byte[] bytes = random(10_500);
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed, 512)) {
            out.write(bytes);
        }
        InputStream cut = new ByteArrayInputStream(packed.toByteArray(), 0, packed.size() - 20);
        try (InputStream in = new ReadAhead(Gzip.decompress(cut, 512), 1000, 16, EAGER)) {
            assertThat(in.readNBytes(10_000)).isEqualTo(Arrays.copyOf(bytes, 10_000));
            assertThatThrownBy(in::read).isInstanceOf(EOFException.class);
        }
    }

    private static byte[] random(int size) {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        return bytes;
    }
}
