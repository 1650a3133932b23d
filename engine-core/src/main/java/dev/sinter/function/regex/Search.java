package dev.sinter.function.regex;

import dev.sinter.SinterException;
import dev.sinter.function.text.ResultBytes;
import dev.sinter.function.text.Utf8;
import dev.sinter.vector.Value;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One worker's matcher for one pattern. Positions are offsets in the bytes of the text. It starts with the JDK's matcher, and
 * once the pattern has been used often enough to repay it, a {@link ByteMatcher} takes the texts that it can.
 */
public final class Search {
    static final int TEXTS_BEFORE_PARSING = 200;

    private final DecodedText text;
    private final Matcher matcher;
    private final Value caller;
    private int texts;
    private @Nullable ByteMatcher onBytes;
    /** Whether that has taken the present text. */
    private boolean direct;

    private byte[] bytes = {};
    private int offset;
    private int length;

    /** The search polls, and counts its memory, through the holder of the call that it serves. */
    public Search(Pattern pattern, Value caller) {
        this.caller = caller;
        text = new DecodedText(caller);
        matcher = pattern.matcher(text);
    }

    boolean uses(Pattern pattern) {
        return matcher.pattern() == pattern;
    }

    /** Starts again on another text. */
    public Search in(byte[] source, int at, int count) {
        if (bytes != source) {
            bytes = source;
        }
        offset = at;
        length = count;
        if (texts < TEXTS_BEFORE_PARSING && ++texts == TEXTS_BEFORE_PARSING) {
            BytePattern parsed = BytePattern.of(matcher.pattern());
            onBytes = parsed == null ? null : new ByteMatcher(parsed, caller);
        }
        direct = onBytes != null && onBytes.reset(source, at, count);
        if (!direct) {
            decode();
        }
        return this;
    }

    private void decode() {
        direct = false;
        text.set(bytes, offset, length);
        matcher.reset();
    }

    private ByteMatcher onBytes() {
        return Objects.requireNonNull(onBytes);
    }

    /** Leaves out so many characters at the start, and tells whether any remain. */
    boolean skip(int characters) {
        if (direct) {
            decode();
        }
        int from = text.skip(characters);
        matcher.region(from, text.length());
        return from < text.length();
    }

    /** Moves to the next match, if there is one. */
    public boolean find() {
        try {
            return direct ? onBytes().find() : matcher.find();
        } catch (StackOverflowError tooDeep) {
            throw new SinterException(
                    "54001",
                    "The regular expression " + Utf8.excerpt(matcher.pattern().pattern()) + " repeats a group too often"
                            + " on one value; a class such as [ab]* has no such limit, where (a|b)* does");
        }
    }

    public int start() {
        return direct ? onBytes().marks[0] : text.offsetOf(matcher.start());
    }

    public int end() {
        return direct ? onBytes().marks[1] : text.offsetOf(matcher.end());
    }

    /** Points a holder at a group of the match. One that took no part in it is empty. */
    void group(int group, Value out) {
        if (group < 0 || group > matcher.groupCount()) {
            throw new SinterException(
                            "22023",
                            "There is no group " + group + ": the pattern's groups are 0 to " + matcher.groupCount())
                    .named("INVALID_PARAMETER_VALUE.REGEX_GROUP_INDEX");
        }
        if (direct) {
            int[] marks = onBytes().marks;
            out.setBytes(bytes, Math.max(offset, marks[2 * group]), marks[2 * group + 1] - marks[2 * group]);
        } else {
            point(matcher.start(group), matcher.end(group), out);
        }
    }

    private void point(int start, int end, Value out) {
        int from = text.offsetOf(Math.max(0, start));
        out.setBytes(bytes, from, text.offsetOf(Math.max(0, end)) - from);
    }

    /** Appends a replacement, in which $1 and ${name} stand for groups and a backslash escapes; returns the size. */
    int appendReplacement(byte[] template, int from, int end, Value out, int written) {
        int size = written;
        int at = from;
        while (at < end) {
            byte next = template[at++];
            if ((next == '$' || next == '\\') && at == end) {
                throw faultyReplacement("it ends in " + (char) next);
            }
            if (next == '$') {
                at = template[at] == '{'
                        ? namedGroup(template, at + 1, end, out)
                        : numberedGroup(template, at, end, out);
                size = ResultBytes.append(out, size, out.bytes, out.offset, out.length);
            } else {
                ResultBytes.reserve(out, size + 1L)[size++] = next == '\\' ? template[at++] : next;
            }
        }
        return size;
    }

    /** Takes as many digits as still name a group. */
    private int numberedGroup(byte[] template, int from, int end, Value out) {
        int group = Character.digit(template[from], 10);
        if (group < 0) {
            throw faultyReplacement("$ must be followed by a group, or escaped with a backslash");
        }
        int at = from + 1;
        for (; at < end; at++) {
            int digit = Character.digit(template[at], 10);
            if (digit < 0 || group * 10 + digit > matcher.groupCount()) {
                break;
            }
            group = group * 10 + digit;
        }
        group(group, out);
        return at;
    }

    private int namedGroup(byte[] template, int from, int end, Value out) {
        int close = from;
        while (close < end && template[close] != '}') {
            close++;
        }
        if (close == end) {
            throw faultyReplacement("a } is missing");
        }
        String name = Utf8.string(template, from, close - from);
        if (!pointAtNamed(name, out)) {
            throw faultyReplacement("there is no group " + Utf8.excerpt(name));
        }
        return close + 1;
    }

    private boolean pointAtNamed(String name, Value out) {
        if (direct) {
            int group = onBytes().pattern.groups.indexOf(name);
            group(Math.max(0, group), out);
            return group > 0;
        }
        try {
            point(matcher.start(name), matcher.end(name), out);
            return true;
        } catch (IllegalArgumentException unknown) {
            return false;
        }
    }

    private static SinterException faultyReplacement(String why) {
        return new SinterException("22023", "Invalid replacement for regexp_replace: " + why);
    }
}
