package dev.sinter.files.json;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** Files of records that mostly have one shape, with a few values, keys and bytes that do not belong. */
final class RandomJson {
    private static final List<String> KEYS = List.of(
            "a",
            "b",
            "id",
            "é",
            "\\u00e8",
            "sixteen_letters_",
            "a key that is longer than two words",
            "q\\\"",
            "😀",
            "");
    private static final List<String> PIECES = List.of(
            "x",
            "some text",
            "é",
            "音楽",
            "😀",
            "\\n",
            "\\\"",
            "\\\\",
            "\\/",
            "\\u00e9",
            "\\u0001",
            "\\u0022",
            "\\uD83D\\ude00",
            "}",
            "{",
            "[",
            "]",
            "},{",
            "'",
            " ",
            "|~\u007f");
    private static final List<String> ODD = List.of(
            "null",
            "\"\"",
            "NaN",
            "\"NaN\"",
            "-Infinity",
            "'}]\"'",
            "-0",
            "-0.0",
            "0e0",
            "1E+2",
            "1e400",
            "1e-400",
            "128",
            "-128",
            "2147483648",
            "9223372036854775807",
            "9223372036854775808",
            "-9223372036854775808",
            "9007199254740993",
            "0.1000000000000000055511151231257827",
            "12345678901234567890123456789012345678901",
            "0.00012345678901234567",
            "[]",
            "{}",
            "[[ ]]",
            "{\"z\": [1.50, \"\\u00e9\\/\"]}",
            "true",
            "\"\\ud83d\"",
            "\"12.5\"",
            "\"31/12/2025\"",
            "\"03/04/2025\"",
            "\"12/31/2025\"",
            "\"2025-02-30\"",
            "\"2025-01-02\"",
            "\"2025-01-02 03:04:05.1234567\"",
            "\"2025-01-02T03:04:05.Z\"",
            "\"2025-01-02T24:00:00\"",
            "\"2025-01-02 03:04:05+19:00\"",
            "\"0000-01-01\"");
    private static final byte[] DAMAGE = "{}[]\",:\\'\n\t 0-.eunÃ\0ÿí".getBytes(StandardCharsets.ISO_8859_1);

    private final Random random;
    private final int oddness;
    private final boolean shuffled;
    private final String space;
    private final Supplier<String> shape;

    RandomJson(Random random) {
        this.random = random;
        oddness = List.of(20, 200, 100_000).get(random.nextInt(3));
        shuffled = random.nextBoolean();
        space = pick(List.of("", "", " ", "\n    "));
        shape = objects(0);
    }

    byte[] file(int records) {
        boolean array = random.nextInt(3) == 0;
        String between = array ? pick(List.of(",", ",\n", " , ")) : pick(List.of("\n", "\n", "\r\n", " \n\n", ""));
        List<String> texts = new ArrayList<>();
        for (int i = 0; i < records; i++) {
            texts.add(shape.get());
        }
        String text = array ? "[" + String.join(between, texts) + "]" : String.join(between, texts);
        text += pick(List.of("", "", "\n", "\n", "\n{\"a\":{\"b\":{}},\"b\":{}}", " [{},{}]"));
        return (random.nextInt(10) == 0 ? '\uFEFF' + text : text).getBytes(StandardCharsets.UTF_8);
    }

    byte[] damaged(byte[] text) {
        int at = random.nextInt(text.length);
        byte[] copy = text.clone();
        copy[at] = DAMAGE[random.nextInt(DAMAGE.length)];
        return random.nextInt(8) == 0 ? Arrays.copyOf(text, at) : copy;
    }

    private Supplier<String> objects(int depth) {
        List<String> keys = new ArrayList<>(KEYS);
        Collections.shuffle(keys, random);
        List<Supplier<String>> members = new ArrayList<>();
        for (String key : keys.subList(0, 1 + random.nextInt(5))) {
            Supplier<String> values = values(depth + 1);
            members.add(() -> space + '"' + (isOdd() && isOdd() ? pick(List.of("A", "b", "late")) : key) + "\":"
                    + (space.isEmpty() ? "" : " ") + values.get());
        }
        return () -> {
            List<String> texts = new ArrayList<>();
            for (Supplier<String> member : members) {
                if (!shuffled || random.nextInt(4) > 0) {
                    texts.add(member.get());
                }
            }
            if (shuffled) {
                Collections.shuffle(texts, random);
            }
            return "{" + String.join(",", texts) + space + "}";
        };
    }

    private Supplier<String> values(int depth) {
        int bits = 1 + random.nextInt(63);
        double size = Math.pow(10, random.nextInt(14) - 5);
        String zone = pick(List.of("", "", "Z", ".120", ".123456-05:30", "+01"));
        Supplier<String> usual = switch (random.nextInt(depth > 2 ? 8 : 11)) {
            case 0 -> () -> Long.toString(random.nextLong() >> bits);
            case 1 -> () -> Double.toString(random.nextDouble() * size);
            case 2 -> () -> (random.nextInt(2000) - 1000) + "." + random.nextInt(100);
            case 3 -> () -> String.valueOf(random.nextBoolean());
            case 4 -> () -> "\"2025-03-" + (10 + random.nextInt(22)) + '"';
            case 5 -> () -> "\"2025-03-30" + pick(List.of("T", " ")) + "0" + random.nextInt(5) + ":30:59" + zone + '"';
            case 6, 7 -> () -> '"' + repeat(() -> pick(PIECES), "") + '"';
            case 8 -> objects(depth);
            default -> {
                Supplier<String> elements = values(depth + 1);
                yield () -> "[" + repeat(elements, "," + space) + "]";
            }
        };
        return () -> isOdd() ? pick(ODD) : random.nextInt(10) == 0 ? "null" : usual.get();
    }

    private String repeat(Supplier<String> item, String between) {
        List<String> items = new ArrayList<>();
        for (int i = random.nextInt(5); i > 0; i--) {
            items.add(item.get());
        }
        return String.join(between, items);
    }

    private boolean isOdd() {
        return random.nextInt(oddness) == 0;
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
