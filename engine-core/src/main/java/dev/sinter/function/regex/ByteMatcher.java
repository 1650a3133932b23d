package dev.sinter.function.regex;

import dev.sinter.function.regex.PatternNode.Kind;
import dev.sinter.function.text.ByteSearch;
import dev.sinter.function.text.Utf8;
import dev.sinter.vector.ShortBytes;
import dev.sinter.vector.Value;
import java.util.Arrays;

/**
 * Finds what {@link java.util.regex.Matcher} would, in UTF-8 text where it lies. It backtracks in the same order, but only
 * to places whose byte could begin the rest of the pattern.
 */
final class ByteMatcher {
    /** Where each group starts and ends, or -1. */
    final int[] marks;

    final BytePattern pattern;

    private final Value caller;
    /** The first node that reads the text. */
    private final PatternNode leading;

    private byte[] text = {};
    private int start;
    private int end;
    private int from;

    ByteMatcher(BytePattern pattern, Value caller) {
        this.pattern = pattern;
        this.caller = caller;
        marks = new int[2 * pattern.groups.size()];
        PatternNode node = pattern.first;
        while (node.kind == Kind.MARK) {
            node = node.next;
        }
        leading = node;
    }

    /** Starts on a text, or says that it is one for the JDK. */
    boolean reset(byte[] bytes, int offset, int length) {
        if (text != bytes) {
            text = bytes;
        }
        start = offset;
        from = offset;
        end = offset + length;
        return Utf8.isAscii(bytes, offset, end) || (!pattern.onlyForAscii && isOrdinary());
    }

    /** Whether the text is well-formed, and has neither pairs of surrogates nor line ends beyond ASCII. */
    private boolean isOrdinary() {
        for (int at = start, next; at < end; at = next) {
            next = text[at] >= 0 ? at + 1 : Utf8.next(text, at, end);
            int character = Utf8.codePoint(text, at, next);
            if (character >= Utf8.REPLACEMENT || character == 0x85 || character == 0x2028 || character == 0x2029) {
                return false;
            }
        }
        return true;
    }

    /** Moves to the next match, if there is one. */
    boolean find() {
        Arrays.fill(marks, -1);
        for (int at = candidate(from); at >= 0; at = candidate(at + 1)) {
            if (matches(pattern.first, at)) {
                marks[0] = at;
                from = marks[1] == at ? at + 1 : marks[1];
                return true;
            }
            caller.spend(1 + leading.text.length);
        }
        from = end + 1;
        return false;
    }

    private int candidate(int earliest) {
        if (earliest > end || (leading.kind == Kind.START && earliest > start)) {
            return -1;
        }
        if (leading.kind == Kind.TEXT && leading.text.length > 1) {
            return ByteSearch.find(text, earliest, end, leading.text, 0, leading.text.length);
        }
        boolean[] starts = leading.starts;
        int at = earliest;
        while (at < end && !starts[text[at] & 0xFF]) {
            at++;
        }
        return at;
    }

    private boolean matches(PatternNode first, int position) {
        int at = position;
        for (PatternNode node = first; at >= 0; node = node.next) {
            Kind kind = node.kind;
            if (kind == Kind.MARK) {
                marks[node.mark] = at;
            } else if (kind == Kind.TEXT) {
                int length = node.text.length;
                at = length <= end - at && ShortBytes.equal(text, at, node.text, 0, length) ? at + length : -1;
            } else if (kind == Kind.POSSESSIVE) {
                at = afterAll(node, afterLeast(node, at));
            } else if (kind == Kind.ACCEPT) {
                marks[1] = at;
                return true;
            } else if (kind == Kind.GREEDY) {
                return matchesGreedily(node, afterLeast(node, at));
            } else if (kind == Kind.LAZY) {
                return matchesLazily(node, afterLeast(node, at));
            } else if (kind == Kind.CHOICE) {
                return matchesAny(node, at);
            } else if (!holds(kind, at)) {
                return false;
            }
        }
        return false;
    }

    private boolean mayMatch(PatternNode node, int at) {
        return at == end || node.starts[text[at] & 0xFF];
    }

    /** The place after the characters that a class must have, or -1. */
    private int afterLeast(PatternNode node, int position) {
        int at = position;
        for (int left = node.min; left > 0; left--) {
            if (at == end || !node.members[text[at] & 0xFF]) {
                caller.spend(at - position);
                return -1;
            }
            at = afterCharacter(at);
        }
        caller.spend(at - position);
        return at;
    }

    /** From there, the place after all that it may have. */
    private int afterAll(PatternNode node, int least) {
        if (least < 0) {
            return least;
        }
        boolean[] members = node.members;
        int at = least;
        if (node.max == PatternNode.UNBOUNDED) {
            while (at < end && members[text[at] & 0xFF]) {
                at++;
            }
        } else {
            for (int left = node.max - node.min; left > 0 && at < end && members[text[at] & 0xFF]; left--) {
                at = afterCharacter(at);
            }
        }
        caller.spend(at - least);
        return at;
    }

    private int afterCharacter(int at) {
        return text[at] >= 0 ? at + 1 : Utf8.next(text, at, end);
    }

    private boolean matchesGreedily(PatternNode node, int least) {
        for (int at = afterAll(node, least); least >= 0 && at >= least; at--) {
            if (mayMatch(node.next, at) && matches(node.next, at)) {
                return true;
            }
        }
        return false;
    }

    private boolean matchesLazily(PatternNode node, int least) {
        for (int at = least, left = node.max - node.min; at >= 0; left--) {
            if (mayMatch(node.next, at) && matches(node.next, at)) {
                return true;
            }
            caller.spend(1);
            at = left > 0 && at < end && node.members[text[at] & 0xFF] ? afterCharacter(at) : -1;
        }
        return false;
    }

    private boolean matchesAny(PatternNode node, int at) {
        caller.spend(node.choices.length);
        for (PatternNode choice : node.choices) {
            if (mayMatch(choice, at)) {
                if (matches(choice, at)) {
                    return true;
                }
                Arrays.fill(marks, node.mark, node.endMark, -1);
            }
        }
        return false;
    }

    private boolean holds(Kind anchor, int at) {
        if (anchor == Kind.START) {
            return at == start;
        }
        if (anchor == Kind.END) {
            return at == end || isLastLineEnd(at);
        }
        boolean boundary = (at > start && isWord(text[at - 1])) != (at < end && isWord(text[at]));
        return boundary == (anchor == Kind.BOUNDARY);
    }

    private boolean isLastLineEnd(int at) {
        if (at == end - 1) {
            return text[at] == '\r' || (text[at] == '\n' && (at == start || text[at - 1] != '\r'));
        }
        return at == end - 2 && text[at] == '\r' && text[at + 1] == '\n';
    }

    private static boolean isWord(byte character) {
        return character == '_' || Character.isLetterOrDigit(character);
    }
}
