package dev.sinter.cli;

import dev.sinter.parser.Tokens;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jline.reader.CompletingParsedLine;

/** The beginning of a word that stands before the cursor, and how its completion is to be written. */
final class TypedWord implements CompletingParsedLine {
    private static final Pattern PLAIN = Pattern.compile("[\\p{L}_][\\p{L}0-9_]*");

    private final String line;
    private final int start;
    private final int end;
    private final boolean inCode;
    private final Set<String> quoted = new HashSet<>();

    private TypedWord(String line, int start, int end, boolean inCode) {
        this.line = line;
        this.start = start;
        this.end = end;
        this.inCode = inCode;
    }

    /** The line editor counts its cursor in code points. */
    static TypedWord at(String line, int cursor) {
        int end = line.offsetByCodePoints(0, Math.min(cursor, line.codePointCount(0, line.length())));
        // With a letter added, the last token is the word even if none was begun, and is absent in a line comment.
        List<Tokens.Token> tokens = Tokens.of(line.substring(0, end) + "x");
        Tokens.Token last = tokens.isEmpty() ? null : tokens.get(tokens.size() - 1);
        if (last == null
                || last.end() <= end
                || (last.kind() != Tokens.Kind.WORD && line.charAt(last.start()) != '`')) {
            return new TypedWord(line, end, end, false);
        }
        return new TypedWord(line, last.start(), end, true);
    }

    static boolean isPlain(String name) {
        return PLAIN.matcher(name).matches();
    }

    /** False inside a string or a comment. */
    boolean inCode() {
        return inCode;
    }

    /** The index of the word's first char in the line. */
    int start() {
        return start;
    }

    boolean opensQuote() {
        return start < end && line.charAt(start) == '`';
    }

    /** Has this completion written in backticks, though it is a plain word. */
    void quote(String name) {
        quoted.add(name);
    }

    @Override
    public CharSequence escape(CharSequence candidate, boolean complete) {
        String name = candidate.toString();
        if (!opensQuote() && (name.isEmpty() || isPlain(name)) && !(complete && quoted.contains(name))) {
            return name;
        }
        return "`" + name.replace("`", "``") + (complete ? "`" : "");
    }

    @Override
    public int rawWordCursor() {
        return line.codePointCount(start, end);
    }

    @Override
    public int rawWordLength() {
        return rawWordCursor();
    }

    @Override
    public String word() {
        return opensQuote() ? line.substring(start + 1, end).replace("``", "`") : line.substring(start, end);
    }

    @Override
    public int wordCursor() {
        return word().length();
    }

    @Override
    public int wordIndex() {
        return 0;
    }

    @Override
    public List<String> words() {
        return List.of(word());
    }

    @Override
    public String line() {
        return line;
    }

    @Override
    public int cursor() {
        return end;
    }
}
