package dev.sinter.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DigitsTest {
    @Test
    void readsDigitsThatFitALongAndNothingElse() {
        Random random = new Random(3);
        for (int trial = 0; trial < 20_000; trial++) {
            byte[] bytes = new byte[1 + random.nextInt(22)];
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = (byte) (random.nextInt(60) == 0 ? random.nextInt(256) : '0' + random.nextInt(10));
            }
            int count = 1 + random.nextInt(bytes.length);
            String text = new String(bytes, 0, count, StandardCharsets.ISO_8859_1);
            boolean fits = text.matches("[0-9]{1,19}") && new BigInteger(text).bitLength() < Long.SIZE;
            assertThat(Math.max(-1, Digits.read(bytes, 0, count))).isEqualTo(fits ? Long.parseLong(text) : -1);
        }
    }
}
