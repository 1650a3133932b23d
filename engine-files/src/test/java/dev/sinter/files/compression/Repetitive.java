package dev.sinter.files.compression;

import java.util.Random;

/** Bytes for a codec to work on. */
public final class Repetitive {
    private Repetitive() {}

    /** Copies and literals of all lengths. The alphabet, its skew, the distances and the lengths differ from call to call. */
    public static byte[] bytes(Random random, int size) {
        int alphabet = 1 + random.nextInt(1 << random.nextInt(9));
        int first = random.nextBoolean() ? 0 : random.nextInt(256);
        int skew = random.nextInt(4) * 3;
        int distanceBits = 1 + random.nextInt(22);
        int lengthBits = 1 + random.nextInt(random.nextInt(4) == 0 ? 18 : 7);
        int copies = random.nextInt(4);
        byte[] bytes = new byte[size];
        int distance = 1;
        for (int at = 0; at < size; ) {
            distance = random.nextInt(4) == 0 ? distance : 1 + random.nextInt(1 << random.nextInt(distanceBits));
            boolean copied = distance <= at && random.nextInt(4) < copies;
            for (int end = Math.min(size, at + 1 + random.nextInt(1 << random.nextInt(lengthBits))); at < end; at++) {
                bytes[at] = copied
                        ? bytes[at - distance]
                        : (byte) (first + (random.nextInt(alphabet) >> random.nextInt(1 + skew)));
            }
        }
        return bytes;
    }
}
