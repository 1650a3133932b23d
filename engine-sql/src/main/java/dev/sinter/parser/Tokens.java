package dev.sinter.parser;

import dev.sinter.parser.grammar.SinterParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** SQL text as an editor needs it: token by token, though it be unfinished or wrong. */
public final class Tokens {
    /** What a token is. An unclosed quote or comment reaches to the end of the text. */
    public enum Kind {
        WORD,
        QUOTED_NAME,
        LITERAL,
        SEMICOLON,
        SYMBOL,
        UNCLOSED
    }

    /** The chars from {@code start} up to {@code end}. */
    public record Token(Kind kind, int start, int end) {
        public String in(String sql) {
            return sql.substring(start, end);
        }
    }

    private Tokens() {}

    /** The tokens of a text, without its comments and hints. */
    public static List<Token> of(String sql) {
        List<Token> tokens = new ArrayList<>();
        Scanner scanner = new Scanner(sql, false);
        for (int type = scanner.next(); type != SinterParser.EOF; type = scanner.next()) {
            if (type != Scanner.COMMENT) {
                tokens.add(new Token(kindOf(type), scanner.start(), scanner.end()));
            }
        }
        return tokens;
    }

    /** The grammar's keywords, in upper case. */
    public static Set<String> keywords() {
        return Keywords.all();
    }

    private static Kind kindOf(int type) {
        return switch (type) {
            case SinterParser.IDENTIFIER -> Kind.WORD;
            case SinterParser.QUOTED_IDENTIFIER -> Kind.QUOTED_NAME;
            case SinterParser.STRING, SinterParser.NUMBER -> Kind.LITERAL;
            case SinterParser.SEMICOLON -> Kind.SEMICOLON;
            case SinterParser.UNCLOSED_QUOTE, SinterParser.UNCLOSED_COMMENT -> Kind.UNCLOSED;
            default -> Kind.SYMBOL;
        };
    }
}
