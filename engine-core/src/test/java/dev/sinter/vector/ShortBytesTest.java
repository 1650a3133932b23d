package dev.sinter.vector;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ShortBytesTest {
    private final Random random = new Random(7);

    @Test
    void ordersAsTheJdkDoes() {
        for (int round = 0; round < 200_000; round++) {
            byte[] left = bytes();
            byte[] right = random.nextBoolean() ? left.clone() : bytes();
            int leftAt = random.nextInt(Math.min(2, left.length) + 1);
            int rightAt = random.nextInt(Math.min(2, right.length) + 1);
            int leftEnd = Math.max(leftAt, left.length - random.nextInt(3));
            int rightEnd = Math.max(rightAt, right.length - random.nextInt(3));
            int expected = Integer.signum(Arrays.compareUnsigned(left, leftAt, leftEnd, right, rightAt, rightEnd));
            int order = Ordering.compare(left, leftAt, leftEnd - leftAt, right, rightAt, rightEnd - rightAt);
            assertThat(Integer.signum(order)).isEqualTo(expected);
            assertThat(Ordering.equal(left, leftAt, leftEnd - leftAt, right, rightAt, rightEnd - rightAt))
                    .isEqualTo(expected == 0);
        }
    }

    @Test
    void appendsWithoutTouchingWhatCameBefore() {
        for (int round = 0; round < 20_000; round++) {
            byte[] source = bytes();
            int length = random.nextInt(source.length + 1);
            byte[] target = new byte[length + 3 + random.nextInt(20)];
            target[2] = 9;
            ShortBytes.append(source, 0, target, 3, length);
            assertThat(target[2]).isEqualTo((byte) 9);
            assertThat(Arrays.copyOfRange(target, 3, 3 + length)).isEqualTo(Arrays.copyOf(source, length));
        }
    }

    /** Mostly one byte, so that long common prefixes occur. */
    private byte[] bytes() {
        byte[] bytes = new byte[random.nextInt(45)];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = random.nextInt(20) == 0 ? (byte) (random.nextInt(3) * 127) : (byte) 'a';
        }
        return bytes;
    }
}
