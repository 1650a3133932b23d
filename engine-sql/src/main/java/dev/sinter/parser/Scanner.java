package dev.sinter.parser;

import dev.sinter.parser.grammar.SinterParser;
import java.util.HashMap;
import java.util.Map;

/**
 * Finds the tokens of SQL text, one after another. It is written by hand because a generated lexer takes some 70 ms to
 * start. Any text has tokens: the parser refuses the bad ones.
 */
final class Scanner {
    /** The type of a comment between slashes and stars that is closed. */
    static final int COMMENT = -2;

    private static final int FIRST_WORD = 0;
    private static final int AFTER_SET = 1;
    private static final int IN_KEY = 2;
    private static final int IN_VALUE = 3;
    private static final int OTHER_STATEMENT = 4;

    private static final int LONGEST_SYMBOL = 3;
    private static final Map<String, Integer> SYMBOLS = new HashMap<>();

    static {
        for (int type = 1; type <= SinterParser.VOCABULARY.getMaxTokenType(); type++) {
            String quoted = SinterParser.VOCABULARY.getLiteralName(type);
            if (quoted != null) {
                SYMBOLS.put(quoted.substring(1, quoted.length() - 1), type);
            }
        }
    }

    private final String sql;
    private final boolean doubleQuotedIdentifiers;
    private int start;
    private int end;

    /** How far a statement has matched {@code SET key =}, after which the text is no SQL. */
    private int progress = FIRST_WORD;

    Scanner(String sql, boolean doubleQuotedIdentifiers) {
        this.sql = sql;
        this.doubleQuotedIdentifiers = doubleQuotedIdentifiers;
    }

    static int typeOfSymbol(String symbol) {
        return SYMBOLS.getOrDefault(symbol, SinterParser.UNKNOWN);
    }

    int start() {
        return start;
    }

    int end() {
        return end;
    }

    /** Moves to the next token, past spaces and line comments, and gives its type. A keyword is an identifier here. */
    int next() {
        int previousEnd = end;
        int type = progress == IN_VALUE && isPlainInValue() ? character(SinterParser.UNKNOWN) : token();
        if (type == SinterParser.SEMICOLON) {
            progress = FIRST_WORD;
        } else if (progress < IN_VALUE && type != COMMENT) {
            return followSet(type, start > previousEnd);
        }
        return type;
    }

    private int followSet(int type, boolean spaced) {
        if (progress == FIRST_WORD) {
            progress = end - start == 3 && sql.regionMatches(true, start, "SET", 0, 3) ? AFTER_SET : OTHER_STATEMENT;
        } else if (at(start) == '=' && progress == IN_KEY) {
            progress = IN_VALUE;
            end = start;
            return character(SinterParser.EQUAL);
        } else {
            boolean continuesKey = progress == AFTER_SET || !spaced;
            progress = continuesKey && at(start) != '(' && at(start) != '=' ? IN_KEY : OTHER_STATEMENT;
        }
        return type;
    }

    /**
     * In a value of SET, a comment begins only after a space, since a path may hold a glob. A quote right after a letter is
     * an apostrophe, unless it closes before the statement would end.
     */
    private boolean isPlainInValue() {
        if (sql.startsWith("/*", end) || sql.startsWith("--", end)) {
            return true;
        }
        if (at(end) != '\'' || !Character.isLetter(at(end - 1))) {
            return false;
        }
        int next = end + 1;
        while (next < sql.length() && "';\n".indexOf(at(next)) < 0) {
            next++;
        }
        return at(next) != '\'';
    }

    private int character(int type) {
        start = end++;
        return type;
    }

    private int token() {
        skipBlanks();
        start = end;
        if (start == sql.length()) {
            return SinterParser.EOF;
        }
        char first = sql.charAt(start);
        if (first == '\'' || first == '"' || first == '`') {
            return quoted(first);
        }
        if (sql.startsWith("/*", start)) {
            return comment();
        }
        if ((first == 'r' || first == 'R') && (at(start + 1) == '\'' || at(start + 1) == '"')) {
            end = sql.indexOf(at(start + 1), start + 2) + 1;
            if (end > 0) {
                return SinterParser.STRING;
            }
        }
        int word = endOfWord(start);
        int number = endOfNumber();
        // A name may begin with a digit, so t.1st holds no number.
        if (number > start && number >= word && (first != '.' || endOfWord(number) == number)) {
            end = number;
            return SinterParser.NUMBER;
        }
        if (word > start) {
            end = word;
            return SinterParser.IDENTIFIER;
        }
        return symbol();
    }

    private void skipBlanks() {
        while (end < sql.length()) {
            char next = sql.charAt(end);
            if (sql.startsWith("--", end)) {
                while (end < sql.length() && at(end) != '\n' && at(end) != '\r') {
                    end += sql.startsWith("\\\n", end) ? 2 : 1;
                }
            } else if ((next >= '\t' && next <= '\r') || next == '\uFEFF' || Character.isSpaceChar(next)) {
                end++;
            } else {
                return;
            }
        }
    }

    private int quoted(char quote) {
        boolean name = quote == '`' || (quote == '"' && doubleQuotedIdentifiers);
        for (end = start + 1; end < sql.length(); end++) {
            if ((at(end) == '\\' && !name) || (at(end) == quote && at(end + 1) == quote)) {
                end++;
            } else if (at(end) == quote) {
                end++;
                return name ? SinterParser.QUOTED_IDENTIFIER : SinterParser.STRING;
            }
        }
        end = sql.length();
        return SinterParser.UNCLOSED_QUOTE;
    }

    /** Comments nest, though the start of a hint inside one opens nothing. */
    private int comment() {
        end = start + 2;
        for (int depth = 1; depth > 0; ) {
            if (end == sql.length()) {
                return SinterParser.UNCLOSED_COMMENT;
            }
            int change = sql.startsWith("*/", end) ? -1 : sql.startsWith("/*", end) && at(end + 2) != '+' ? 1 : 0;
            depth += change;
            end += change == 0 ? 1 : 2;
        }
        return COMMENT;
    }

    private int symbol() {
        for (end = Math.min(sql.length(), start + LONGEST_SYMBOL); end > start; end--) {
            Integer type = SYMBOLS.get(sql.substring(start, end));
            if (type != null) {
                return type;
            }
        }
        end = sql.offsetByCodePoints(start, 1);
        return SinterParser.UNKNOWN;
    }

    private int endOfWord(int from) {
        int position = from;
        while (position < sql.length()) {
            int character = sql.codePointAt(position);
            if (!Character.isLetter(character) && !isDigit(character) && character != '_') {
                break;
            }
            position += Character.charCount(character);
        }
        return position;
    }

    private int endOfNumber() {
        int whole = endOfDigits(start);
        if (whole > start && "lsyLSY".indexOf(at(whole)) >= 0) {
            return whole + 1;
        }
        int position = at(whole) == '.' ? endOfDigits(whole + 1) : whole;
        if (whole == start && position <= start + 1) {
            return start;
        }
        if (at(position) == 'e' || at(position) == 'E') {
            int digits = position + (at(position + 1) == '+' || at(position + 1) == '-' ? 2 : 1);
            position = isDigit(at(digits)) ? endOfDigits(digits) : position;
        }
        if (sql.regionMatches(true, position, "BD", 0, 2)) {
            return position + 2;
        }
        return "dfDF".indexOf(at(position)) >= 0 ? position + 1 : position;
    }

    private int endOfDigits(int from) {
        int position = from;
        while (isDigit(at(position))) {
            position++;
        }
        return position;
    }

    private static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }

    private char at(int position) {
        return position < sql.length() ? sql.charAt(position) : 0;
    }
}
