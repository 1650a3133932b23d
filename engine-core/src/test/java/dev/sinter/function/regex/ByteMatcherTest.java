package dev.sinter.function.regex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.expression.Literal;
import dev.sinter.function.collection.Concatenation;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.Value;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.junit.jupiter.api.Test;

class ByteMatcherTest {
    private static final List<String> ATOMS = List.of(
            "a a b b A 1 é 音 . . \\. \\d \\D \\w \\W \\s \\S \\n \\r [ab] [^a] [a-c1] [^\\d\\s] [\\]a] [a-] [é] [a&&b] [[a]b] ] } \\x61 \\p{L} \\1 ^ $ $ \\b \\B"
                    .split(" "));
    private static final List<String> QUANTIFIERS =
            List.of("? * + ?? *? +? ?+ *+ ++ {2} {0,1} {1,2} {2,} {1,3}? {0}".split(" "));
    private static final List<String> LETTERS = List.of("a|a|a|b|b|A|c|1|_| |.|]|\n|\r|é|音".split("\\|"));

    private final Random random = new Random(18);

    @Test
    void findsWhatTheJdkFinds() {
        int onBytes = 0;
        for (int round = 0; round < 6000; round++) {
            Pattern pattern = pattern();
            BytePattern parsed = BytePattern.of(pattern);
            for (int i = 0; parsed != null && i < 25; i++) {
                String text = text();
                byte[] bytes = ("<" + text + "a".repeat(i % 2 * 20)).getBytes(StandardCharsets.UTF_8);
                ByteMatcher matcher = new ByteMatcher(parsed, new Value());
                if (matcher.reset(bytes, 1, text.getBytes(StandardCharsets.UTF_8).length)) {
                    onBytes++;
                    assertThat(matches(matcher)).as("%s in '%s'", pattern, text).isEqualTo(matches(pattern, text));
                }
            }
        }
        assertThat(onBytes).isGreaterThan(40_000);
    }

    @Test
    void leavesUnusualTextsToTheJdk() {
        ByteMatcher matcher =
                new ByteMatcher(Objects.requireNonNull(BytePattern.of(Pattern.compile(".$"))), new Value());
        for (String text : List.of("a\u0085", "a\u2028", "\uD83D\uDE00")) {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            assertThat(matcher.reset(bytes, 0, bytes.length)).isFalse();
        }
        assertThat(matcher.reset(new byte[] {(byte) 0xC3, 'a'}, 0, 2)).isFalse();
        assertThat(matcher.reset(new byte[] {'a', (byte) 0xA9}, 0, 2)).isFalse();
    }

    @Test
    void aSearchGivesTheSameBeforeAndAfterItParsesItsPattern() {
        byte[] text = "x é=12 b= c=3".getBytes(StandardCharsets.UTF_8);
        byte[] pattern = "(?<key>\\S)=(\\d+)?".getBytes(StandardCharsets.UTF_8);
        byte[] with = "$2:${key}".getBytes(StandardCharsets.UTF_8);
        Regex regex = Regex.of(Literal.of(new String(pattern, StandardCharsets.UTF_8)));
        Value out = new Value();
        for (int i = 0; i < 2 * Search.TEXTS_BEFORE_PARSING; i++) {
            RegexFunctions.replaced(
                    text, 0, text.length, pattern, 0, pattern.length, with, 0, with.length, 1 + i % 2 * 4, regex, out);
            assertThat(out.string()).isEqualTo(i % 2 == 0 ? "x 12:é :b 3:c" : "x é=12 :b 3:c");
        }
    }

    @Test
    void splitsAtAByteAsTheJdkDoes() {
        Value out = new Value();
        byte[] pattern = {'a'};
        for (int round = 0; round < 2000; round++) {
            String text = text().repeat(random.nextInt(20));
            int limit = random.nextBoolean() ? -1 : 1 + random.nextInt(30);
            byte[] bytes = ("a" + text + "a".repeat(random.nextInt(70))).getBytes(StandardCharsets.UTF_8);
            int length = text.getBytes(StandardCharsets.UTF_8).length;
            RegexFunctions.pieces(bytes, 1, length, pattern, 0, 1, limit, Regex.of(Literal.of("a")), out);
            assertThat(((ArrayVector) out.vector).parts(0).stream().map(Value::string))
                    .containsExactly(text.split("a", limit));
        }
    }

    @Test
    void replacesAByteAsTheJdkDoes() {
        Value out = new Value();
        byte[] pair = {'a', '`'};
        for (int round = 0; round < 500; round++) {
            String text = text().repeat(random.nextInt(8));
            byte[] bytes = ("a" + text + "a").getBytes(StandardCharsets.UTF_8);
            Concatenation.replace(bytes, 1, bytes.length - 2, pair, 0, 1, pair, 1, 1, out);
            assertThat(out.string()).isEqualTo(text.replace('a', '`'));
        }
    }

    private static List<Integer> matches(ByteMatcher matcher) {
        List<Integer> marks = new ArrayList<>();
        while (matcher.find()) {
            Arrays.stream(matcher.marks).forEach(marks::add);
        }
        return marks;
    }

    private static List<Integer> matches(Pattern pattern, String text) {
        List<Integer> marks = new ArrayList<>();
        Matcher matcher = pattern.matcher(text);
        while (matcher.find()) {
            for (int group = 0; group <= matcher.groupCount(); group++) {
                for (int at : new int[] {matcher.start(group), matcher.end(group)}) {
                    marks.add(at < 0 ? -1 : 1 + text.substring(0, at).getBytes(StandardCharsets.UTF_8).length);
                }
            }
        }
        return marks;
    }

    private Pattern pattern() {
        try {
            return Pattern.compile(pick(List.of("", "", "", "(?i)", "(?s)")) + alternatives(2));
        } catch (PatternSyntaxException invalid) {
            return pattern();
        }
    }

    private String alternatives(int depth) {
        StringBuilder pattern = new StringBuilder();
        for (int terms = random.nextInt(5); terms > 0; terms--) {
            if (depth > 0 && random.nextInt(4) == 0) {
                pattern.append(pick(List.of("(", "(", "(", "(?:", "(?:", "(?<n>", "(?=", "(?<!")))
                        .append(alternatives(depth - 1))
                        .append(pick(List.of(")", ")", ")", ")?", ")?", ")??", ")*")));
            } else {
                pattern.append(pick(ATOMS)).append(random.nextBoolean() ? pick(QUANTIFIERS) : "");
            }
        }
        return random.nextInt(4) == 0 ? pattern + "|" + alternatives(depth) : pattern.toString();
    }

    private String text() {
        StringBuilder text = new StringBuilder();
        for (int length = random.nextInt(12); length > 0; length--) {
            text.append(pick(LETTERS));
        }
        return text.toString();
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
