package dev.sinter.variant.binary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.serde.json.VariantParser;
import dev.sinter.vector.Value;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VariantEncodingTest {
    private static final byte[] NO_KEYS = {1, 0, 0};

    private static Value parse(String json) {
        byte[] text = json.getBytes(StandardCharsets.UTF_8);
        return Objects.requireNonNull(new VariantParser(new Value()).parse(text, 0, text.length));
    }

    private static boolean isSound(Value variant) {
        return Variant.isSound(variant.bytes, variant.offset, variant.length);
    }

    /** The counts pass each width of counts, numbers of keys and offsets, and the size that only Jackson parses. */
    @ParameterizedTest
    @ValueSource(ints = {1, 17, 255, 256, 257, 70_000})
    void anObjectsKeysAreSortedAndFound(int count) {
        List<String> keys = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            keys.add(List.of("", "é", "\uFFFD", "\uD83D\uDE00").get(i % 4) + i);
        }
        Collections.shuffle(keys, new Random(count));
        Value parsed = parse(object(keys));
        Variant variant = new Variant();
        int root = variant.load(parsed);
        for (String key : keys) {
            int at = VariantPath.of("$['" + key + "'][0]").find(variant, root);
            assertThat(variant.scalar(at, new Value()).string()).isEqualTo(key);
        }
        Collections.sort(keys);
        Value admitted = VariantCheck.admit(
                Arrays.copyOf(parsed.bytes, root), Arrays.copyOfRange(parsed.bytes, root, parsed.length));
        assertThat(VariantPrinter.text(admitted)).isEqualTo(object(keys));
    }

    private static String object(List<String> keys) {
        return keys.stream().map(key -> "\"" + key + "\":[\"" + key + "\"]").collect(Collectors.joining(",", "{", "}"));
    }

    @Test
    void keysOutOfOrderAreSortedAndRepeatedOnesAreDamage() {
        byte[] keys = {1, 2, 0, 1, 2, 'b', 'a'};
        assertThat(VariantPrinter.text(VariantCheck.admit(keys, new byte[] {2, 2, 0, 1, 0, 1, 2, 4, 8})))
                .isEqualTo("{\"a\":false,\"b\":true}");
        assertThat(isSound(VariantCheck.admit(keys, new byte[] {2, 2, 0, 0, 0, 1, 2, 4, 8})))
                .isFalse();
    }

    /** Forty levels of two elements that are the same bytes would print as a trillion values. */
    @Test
    void elementsMayNotShareTheirBytes() {
        byte[] value = new byte[40 * 5 + 1];
        for (int at = 0; at + 1 < value.length; at += 5) {
            System.arraycopy(new byte[] {3, 2, 0, 0, (byte) (value.length - at - 5)}, 0, value, at, 5);
        }
        assertThat(isSound(VariantCheck.admit(NO_KEYS, value))).isFalse();
    }

    @Test
    void whateverIsAdmittedCanBePrintedAndCopied() {
        Value parsed = parse("{\"a\":[1,70000,1.5,1e3,null,true,{\"b\":\"" + "x".repeat(70)
                + "\"}],\"c\":12345678901234567890.5,\"d\":{}}");
        int root = new Variant().load(parsed);
        Random random = new Random(1);
        int sound = 0;
        for (int i = 0; i < 50_000; i++) {
            byte[] bytes = Arrays.copyOf(parsed.bytes, parsed.length);
            for (int changes = random.nextInt(3); changes >= 0; changes--) {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(256);
            }
            int end = i % 10 == 0 ? root + random.nextInt(bytes.length - root) : bytes.length;
            Value admitted = VariantCheck.admit(Arrays.copyOf(bytes, root), Arrays.copyOfRange(bytes, root, end));
            if (isSound(admitted)) {
                sound++;
                Variant variant = new Variant();
                Value copy = new VariantBuilder(new Value()).extract(variant, variant.load(admitted), new Value());
                assertThat(VariantPrinter.text(copy)).isEqualTo(VariantPrinter.text(admitted));
            }
        }
        assertThat(sound).isBetween(1000, 40_000);
    }
}
