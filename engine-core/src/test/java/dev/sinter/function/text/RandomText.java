package dev.sinter.function.text;

import dev.sinter.vector.Value;
import java.util.Random;

/** Seeded strings, placed anywhere in an array of other text, as they are in a column. */
final class RandomText {
    private final Random random = new Random(7);

    int below(int bound) {
        return random.nextInt(bound);
    }

    String of(String alphabet, int maxLength) {
        int[] characters = alphabet.codePoints().toArray();
        // Half the strings keep to the alphabet's first two characters, which makes matches and ASCII runs common.
        int choices = random.nextBoolean() ? 2 : characters.length;
        StringBuilder text = new StringBuilder();
        for (int i = below(maxLength + 1); i > 0; i--) {
            text.appendCodePoint(characters[below(choices)]);
        }
        return text.toString();
    }

    Value place(String text) {
        String before = of("abé", 3);
        String after = of("abé", random.nextBoolean() ? 0 : 12);
        byte[] all = new Value().setString(before + text + after).bytes;
        return new Value().setBytes(all, new Value().setString(before).length, new Value().setString(text).length);
    }
}
