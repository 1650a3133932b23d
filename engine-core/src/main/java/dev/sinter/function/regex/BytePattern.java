package dev.sinter.function.regex;

import dev.sinter.function.regex.PatternNode.Kind;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A regular expression of the usual kind, parsed for a {@link ByteMatcher}: text, classes with any quantifier, groups that
 * are at most optional, alternatives, anchors, and a leading {@code (?i)} or {@code (?s)}. Each class holds either all
 * characters beyond ASCII or none, and the JDK is asked which others.
 */
final class BytePattern {
    private static final int LONGEST = 500;
    private static final int ASCII = 128;
    private static final String CLASS_ESCAPES = "dDsSwWtnrf";
    private static final String QUANTIFIERS = "?*+{";

    /** The groups' names from 0, which are empty where there is none. */
    final List<String> groups = new ArrayList<>(List.of(""));
    /** What counts as a letter beyond ASCII differs between JDKs. */
    boolean onlyForAscii;

    PatternNode first = PatternNode.accept();

    private final String source;
    private final Map<String, boolean[]> classes = new HashMap<>();
    private String flags = "";
    private int at;
    private boolean refused;

    private BytePattern(String source) {
        this.source = source;
    }

    /** Null if the pattern is of another kind. */
    static @Nullable BytePattern of(Pattern valid) {
        if (valid.pattern().length() > LONGEST) {
            return null;
        }
        BytePattern pattern = new BytePattern(valid.pattern());
        for (String flags : List.of("(?i)", "(?s)", "(?is)", "(?si)")) {
            if (pattern.at == 0 && pattern.skip(flags)) {
                pattern.flags = flags;
            }
        }
        List<PatternNode> nodes = pattern.alternatives();
        if (pattern.refused || pattern.at < pattern.source.length()) {
            return null;
        }
        pattern.first = PatternNode.link(nodes, pattern.first);
        return pattern;
    }

    private List<PatternNode> alternatives() {
        int firstGroup = groups.size();
        List<List<PatternNode>> sequences = new ArrayList<>();
        do {
            List<PatternNode> sequence = new ArrayList<>();
            while (!refused && at < source.length() && !isAt("|)")) {
                term(sequence);
            }
            sequences.add(sequence);
        } while (!refused && skip("|"));
        return sequences.size() == 1 ? sequences.get(0) : List.of(choice(sequences, firstGroup));
    }

    private PatternNode choice(List<List<PatternNode>> sequences, int firstGroup) {
        PatternNode choice = new PatternNode(Kind.CHOICE);
        choice.sequences = sequences;
        choice.mark = 2 * firstGroup;
        choice.endMark = 2 * groups.size();
        return choice;
    }

    private void term(List<PatternNode> sequence) {
        int start = at;
        if (isAt(QUANTIFIERS)) {
            refused = true;
        } else if (skip("(")) {
            group(sequence);
        } else if (skip("^") || skip("$")) {
            sequence.add(new PatternNode(source.charAt(start) == '^' ? Kind.START : Kind.END));
        } else if (skip("\\b") || skip("\\B")) {
            onlyForAscii = true;
            sequence.add(new PatternNode(source.charAt(start + 1) == 'b' ? Kind.BOUNDARY : Kind.NO_BOUNDARY));
        } else if (skip("[")) {
            skip("^");
            do {
                refused |= isAt("[]&") || character() >= ASCII;
            } while (!refused && !skip("]"));
            repetition(start, sequence);
        } else if (skip(".")) {
            repetition(start, sequence);
        } else {
            int character = character();
            boolean folded = flags.contains("i") && character < ASCII && Character.isLetter(character);
            if (character < 0 || folded || isAt(QUANTIFIERS)) {
                refused |= character >= ASCII;
                repetition(start, sequence);
            } else {
                text((char) character, sequence);
            }
        }
    }

    /** Reads a character, or an escape that stands for one. For an escape by a letter it returns -1. */
    private int character() {
        boolean escaped = skip("\\");
        if (at == source.length()) {
            refused = true;
            return -1;
        }
        char character = source.charAt(at++);
        boolean special = escaped && Character.isLetterOrDigit(character);
        refused |= Character.isSurrogate(character) || (special && CLASS_ESCAPES.indexOf(character) < 0);
        return special ? -1 : character;
    }

    private static void text(char character, List<PatternNode> sequence) {
        if (sequence.isEmpty() || sequence.get(sequence.size() - 1).kind != Kind.TEXT) {
            sequence.add(new PatternNode(Kind.TEXT));
        }
        PatternNode last = sequence.get(sequence.size() - 1);
        last.text = (new String(last.text, StandardCharsets.UTF_8) + character).getBytes(StandardCharsets.UTF_8);
    }

    private void group(List<PatternNode> sequence) {
        int number = groups.size();
        boolean captures = !skip("?:");
        if (captures) {
            boolean named = skip("?<");
            refused |= isAt(named ? "=!" : "?");
            int nameEnd = named && !refused ? source.indexOf('>', at) : at;
            groups.add(source.substring(at, nameEnd));
            at = named ? nameEnd + 1 : at;
        }
        List<PatternNode> inside = new ArrayList<>(alternatives());
        refused |= !skip(")");
        if (captures) {
            inside.add(0, mark(2 * number));
            inside.add(mark(2 * number + 1));
        }
        if (skip("??")) {
            sequence.add(choice(List.of(List.of(), inside), number));
        } else if (skip("?")) {
            sequence.add(choice(List.of(inside, List.of()), number));
        } else {
            sequence.addAll(inside);
        }
    }

    private static PatternNode mark(int place) {
        PatternNode node = new PatternNode(Kind.MARK);
        node.mark = place;
        return node;
    }

    /** Adds the class that has just been read, with its quantifier if it has one. */
    private void repetition(int start, List<PatternNode> sequence) {
        if (refused) {
            return;
        }
        PatternNode node = new PatternNode(Kind.GREEDY);
        node.members = classes.computeIfAbsent(source.substring(start, at), this::membersOf);
        int end = at;
        if (skip("{")) {
            node.min = number(0);
            node.max = skip(",") ? number(PatternNode.UNBOUNDED) : node.min;
            refused |= !skip("}");
        } else {
            node.min = isAt("?*") ? 0 : 1;
            node.max = isAt("*+") ? PatternNode.UNBOUNDED : 1;
            at += isAt("?*+") ? 1 : 0;
        }
        if (at > end && isAt("?+")) {
            node.kind = source.charAt(at++) == '?' ? Kind.LAZY : Kind.POSSESSIVE;
        }
        sequence.add(node);
    }

    private int number(int otherwise) {
        int start = at;
        while (isAt("0123456789")) {
            at++;
        }
        return at == start ? otherwise : Integer.parseInt(source, start, at, 10);
    }

    /** The first character beyond ASCII stands for them all. */
    private boolean[] membersOf(String written) {
        char[] characters = new char[ASCII + 1];
        for (char character = 0; character <= ASCII; character++) {
            characters[character] = character;
        }
        boolean[] members = new boolean[PatternNode.BYTE_VALUES];
        Matcher matcher = Pattern.compile(flags + written).matcher(new String(characters));
        while (matcher.find()) {
            members[matcher.start()] = true;
        }
        Arrays.fill(members, ASCII, members.length, members[ASCII]);
        return members;
    }

    private boolean isAt(String characters) {
        return at < source.length() && characters.indexOf(source.charAt(at)) >= 0;
    }

    private boolean skip(String expected) {
        boolean found = source.startsWith(expected, at);
        at += found ? expected.length() : 0;
        return found;
    }
}
