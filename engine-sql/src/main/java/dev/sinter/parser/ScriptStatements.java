package dev.sinter.parser;

import dev.sinter.parser.Tokens.Kind;
import dev.sinter.parser.Tokens.Token;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Finds where the statements of a script end. */
public final class ScriptStatements {
    /** After END, these close what is no block. */
    private static final Set<String> CONTROL = Set.of("IF", "WHILE", "LOOP", "REPEAT", "FOR");

    private static final Set<String> TRANSACTION = Set.of(";", "TRANSACTION", "TRAN", "WORK", "ISOLATION", "READ");

    private ScriptStatements() {}

    /**
     * The index of the semicolon that ends the statement whose first token is at {@code first}, or the number of tokens if
     * there is none yet. A BEGIN ... END block is one statement, so that no part of it runs when it is refused.
     */
    public static int end(String sql, List<Token> tokens, int first) {
        int opening = word(sql, tokens, first + 1).equals(":") ? first + 2 : first;
        boolean isBlock =
                word(sql, tokens, opening).equals("BEGIN") && !TRANSACTION.contains(word(sql, tokens, opening + 1));
        int depth = 0;
        for (int i = first; i < tokens.size(); i++) {
            if (tokens.get(i).kind() == Kind.SEMICOLON && depth <= 0) {
                return i;
            }
            String word = isBlock ? word(sql, tokens, i) : "";
            if (word.equals("BEGIN")
                    || (word.equals("CASE") && !word(sql, tokens, i - 1).equals("END"))) {
                depth++;
            } else if (word.equals("END") && !CONTROL.contains(word(sql, tokens, i + 1))) {
                depth--;
            }
        }
        return tokens.size();
    }

    private static String word(String sql, List<Token> tokens, int index) {
        return index < tokens.size() && tokens.get(index).kind() != Kind.LITERAL
                ? tokens.get(index).in(sql).toUpperCase(Locale.ROOT)
                : "";
    }
}
