package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.parser.grammar.SinterParser;
import dev.sinter.tree.Origin;
import java.util.List;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/**
 * Spark takes any keyword as a name where nothing else fits, as in {@code SELECT max(t) end, with FROM x}. In the grammar
 * that would slow every parse, so such a keyword is found by the syntax error that it causes.
 */
final class KeywordNames {
    private KeywordNames() {}

    /** The text with the keyword at or before an error as a name, or null if neither can be meant as one. */
    static @Nullable SqlText renamedAt(SqlText text, SinterException error) {
        Origin place = error.origin();
        if (place == null || !error.sqlState().equals("42601")) {
            return null;
        }
        List<Token> tokens = text.tokens();
        int stopped = 0;
        while (stopped < tokens.size() - 1 && tokens.get(stopped).getStartIndex() < place.start()) {
            stopped++;
        }
        for (int i = Math.max(1, stopped - 1); i <= Math.min(stopped, tokens.size() - 2); i++) {
            // A keyword that ends an expression, such as NULL, has done its work if the parser has got past it.
            boolean used = i < stopped && endsExpression(tokens.get(i).getType());
            if (!used && mayBeName(tokens.get(i).getType(), tokens.get(i + 1).getType())) {
                SqlText renamed = text.withTokens(tokens);
                ((CommonToken) renamed.tokens().get(i)).setType(SinterParser.IDENTIFIER);
                return renamed;
            }
        }
        return null;
    }

    private static boolean endsExpression(int keyword) {
        return keyword == SinterParser.NULL
                || keyword == SinterParser.TRUE
                || keyword == SinterParser.FALSE
                || keyword == SinterParser.END;
    }

    /** Unlike Spark, this leaves an unfinished condition or clause, as in {@code DELETE FROM t WHERE}, an error. */
    private static boolean mayBeName(int keyword, int next) {
        if (!Keywords.isKeyword(keyword) || keyword == SinterParser.AND || keyword == SinterParser.OR) {
            return false;
        }
        if (next == SinterParser.COMMA || next == SinterParser.FROM) {
            return keyword != SinterParser.FROM || next == SinterParser.COMMA;
        }
        boolean opensNothing = switch (keyword) {
            case SinterParser.END,
                    SinterParser.FILTER,
                    SinterParser.OVER,
                    SinterParser.ALL,
                    SinterParser.TABLE,
                    SinterParser.VALUES,
                    SinterParser.ESCAPE,
                    SinterParser.DIV -> true;
            default -> false;
        };
        return opensNothing
                && (next == Token.EOF
                        || next == SinterParser.SEMICOLON
                        || next == SinterParser.RIGHT_PARENTHESIS
                        || Keywords.isKeyword(next));
    }
}
