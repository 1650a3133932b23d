package dev.sinter.function.regex;

import dev.sinter.function.text.Utf8;
import java.util.List;

/** One step of a {@link BytePattern}, which knows the step after it. */
final class PatternNode {
    static final int UNBOUNDED = Integer.MAX_VALUE;
    static final int BYTE_VALUES = 256;

    enum Kind {
        /** Some bytes, exactly. */
        TEXT,
        /** Characters of a class: as many as will do, as few as will do, or all that there are. */
        GREEDY,
        LAZY,
        POSSESSIVE,
        /** The start or the end of a group. */
        MARK,
        CHOICE,
        START,
        END,
        BOUNDARY,
        NO_BOUNDARY,
        ACCEPT
    }

    Kind kind;
    PatternNode next = this;
    /** The bytes at which the rest of the pattern, from here on, might match. None is inside a character. */
    final boolean[] starts = new boolean[BYTE_VALUES];

    byte[] text = {};
    /** The bytes of a class's characters. */
    boolean[] members = {};

    int min;
    int max;
    /** The place of a mark; or the places of the marks inside a choice. */
    int mark;

    int endMark;
    List<List<PatternNode>> sequences = List.of();
    PatternNode[] choices = {};

    PatternNode(Kind kind) {
        this.kind = kind;
    }

    /** The node at which a match is complete. */
    static PatternNode accept() {
        PatternNode node = new PatternNode(Kind.ACCEPT);
        for (int value = 0; value < BYTE_VALUES; value++) {
            node.starts[value] = !Utf8.isContinuation((byte) value);
        }
        return node;
    }

    /** Chains some nodes before another, and returns the first of them all. */
    static PatternNode link(List<PatternNode> sequence, PatternNode after) {
        PatternNode first = after;
        for (int i = sequence.size() - 1; i >= 0; i--) {
            sequence.get(i).precede(first);
            first = sequence.get(i);
        }
        return first;
    }

    private void precede(PatternNode after) {
        next = after;
        switch (kind) {
            case TEXT -> starts[text[0] & 0xFF] = true;
            case GREEDY, LAZY, POSSESSIVE -> precedeAsClass();
            case CHOICE -> {
                choices = new PatternNode[sequences.size()];
                for (int i = 0; i < choices.length; i++) {
                    choices[i] = link(sequences.get(i), after);
                    mayStartWith(choices[i].starts);
                }
            }
            case END -> {
                starts['\n'] = true;
                starts['\r'] = true;
            }
            default -> mayStartWith(after.starts);
        }
    }

    /** A class need never give a character back, or stop early, if what follows could not start with it. */
    private void precedeAsClass() {
        mayStartWith(members);
        boolean contested = false;
        for (int value = 0; value < BYTE_VALUES; value++) {
            contested |= members[value] && next.starts[value];
        }
        if (!contested || min == max) {
            kind = Kind.POSSESSIVE;
        }
        if (min == 0) {
            mayStartWith(next.starts);
        }
    }

    private void mayStartWith(boolean[] values) {
        for (int value = 0; value < BYTE_VALUES; value++) {
            starts[value] |= values[value] && !Utf8.isContinuation((byte) value);
        }
    }
}
