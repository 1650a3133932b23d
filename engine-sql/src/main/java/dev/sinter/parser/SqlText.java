package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.memory.MemoryTracker;
import dev.sinter.numeric.Numerals;
import dev.sinter.parser.grammar.SinterParser;
import dev.sinter.printer.LiteralPrinter;
import dev.sinter.tree.Origin;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** SQL text and its tokens, whose positions count chars. Any text has tokens: the parser refuses the bad ones. */
final class SqlText {
    private final String sql;
    private final @Nullable Substitution substitution;
    private final List<Token> tokens;

    // Both go by places in the text, which stay the same when tokens are replaced.
    private final Map<Integer, String> hints;
    private final Map<Integer, Expression> values;

    /** Returns to the budget once this text, and so its parse tree, has been collected. */
    private final @Nullable MemoryTracker memory;

    private @Nullable Boolean isLong;

    private SqlText(
            String sql,
            @Nullable Substitution substitution,
            List<Token> tokens,
            Map<Integer, String> hints,
            Map<Integer, Expression> values,
            @Nullable MemoryTracker memory) {
        this.memory = memory;
        this.sql = sql;
        this.substitution = substitution;
        this.tokens = tokens;
        this.hints = hints;
        this.values = values;
    }

    /** The text of one statement, or of a part of one. */
    SqlText(String sql) {
        this(sql, false);
    }

    SqlText(String sql, boolean doubleQuotedIdentifiers) {
        this(sql, null, doubleQuotedIdentifiers);
    }

    /** A text whose places are given as they were before the substitution. */
    SqlText(Substitution substitution, boolean doubleQuotedIdentifiers) {
        this(substitution.sql(), substitution, doubleQuotedIdentifiers);
    }

    private SqlText(String sql, @Nullable Substitution substitution, boolean doubleQuotedIdentifiers) {
        this(
                TextLimits.checkLength(sql),
                substitution,
                new ArrayList<>(),
                new HashMap<>(),
                Map.of(),
                reserve(sql, doubleQuotedIdentifiers));
        Scanner scanner = new Scanner(sql, doubleQuotedIdentifiers);
        boolean anyBar = false;
        int type;
        do {
            type = scanner.next();
            anyBar |= type == SinterParser.PIPE;
            if (type == Scanner.COMMENT) {
                keepIfHint(scanner.start());
            } else {
                add(new CommonToken(type), scanner.start(), scanner.end());
            }
        } while (type != Token.EOF);
        if (anyBar) {
            PipeSymbols.mark(tokens);
        }
    }

    /** Counts the tokens of a long text before any is kept, and takes from the budget what parsing them will need. */
    private static @Nullable MemoryTracker reserve(String sql, boolean doubleQuotedIdentifiers) {
        if (sql.length() <= TextLimits.UNCOUNTED_CHARACTERS) {
            return null;
        }
        Scanner scanner = new Scanner(sql, doubleQuotedIdentifiers);
        int count = 0;
        while (scanner.next() != Token.EOF) {
            TextLimits.checkTokens(++count);
        }
        MemoryTracker memory = new MemoryTracker("a statement's text", Long.MAX_VALUE);
        memory.add((long) count * TextLimits.BYTES_PER_TOKEN + (long) sql.length() * TextLimits.BYTES_PER_CHARACTER);
        return memory;
    }

    private void keepIfHint(int start) {
        int previous = tokens.size() - 1;
        if (sql.startsWith("/*+", start)
                && previous >= 0
                && tokens.get(previous).getType() == SinterParser.SELECT) {
            int end = Math.max(start + 3, sql.indexOf("*/", start + 3));
            int select = tokens.get(previous).getStartIndex();
            hints.put(select, hints.getOrDefault(select, "") + sql.substring(start + 3, end) + "\n");
        }
    }

    /** What is inside the hint comments that follow a SELECT keyword, or null if none do. */
    @Nullable
    String hintsAfter(Token select) {
        return hints.get(select.getStartIndex());
    }

    /** This text with the values of its parameters, by the places where their markers start. */
    SqlText withValues(Map<Integer, Expression> newValues) {
        return new SqlText(sql, substitution, tokens, hints, newValues, memory);
    }

    /** This text with copies of other tokens, since a parser numbers the tokens that it reads. */
    SqlText withTokens(List<Token> others) {
        List<Token> copies = new ArrayList<>(others.size());
        for (Token other : others) {
            CommonToken copy = new CommonToken(other);
            copy.setTokenIndex(copies.size());
            copies.add(copy);
        }
        return new SqlText(sql, substitution, copies, hints, values, memory);
    }

    /** A token that takes the place of some written ones. */
    static Token token(int type, String spelling, Token first, Token last) {
        CommonToken token = new CommonToken(type, spelling);
        token.setStartIndex(first.getStartIndex());
        token.setStopIndex(last.getStopIndex());
        return token;
    }

    /** Whether this is a SET or RESET of a key, whose text is no SQL. */
    boolean namesKey() {
        int first = tokens.get(0).getType();
        if ((first != SinterParser.SET && first != SinterParser.RESET) || tokens.size() < 3) {
            return false;
        }
        Token third = tokens.get(2);
        boolean touches = third.getStartIndex() == tokens.get(1).getStopIndex() + 1;
        return third.getType() == SinterParser.EQUAL || (touches && third.getType() != SinterParser.LEFT_PARENTHESIS);
    }

    static boolean mayBeginMarker(Token token) {
        return token.getText().equals("?") || token.getText().equals(":");
    }

    /** Whether this could be nested too deeply for the stack of an application's thread. */
    boolean isLong() {
        Boolean known = isLong;
        if (known == null) {
            known = tokens.size() > TextLimits.FEW_TOKENS
                    && (tokens.size() > TextLimits.FLAT_TOKENS || nesting() > TextLimits.FLAT_NESTING);
            isLong = known;
        }
        return known;
    }

    /** At least as many levels as the text has. */
    private int nesting() {
        int open = 0;
        int deepest = 0;
        int others = 0;
        for (int i = 0; i < tokens.size(); i++) {
            switch (tokens.get(i).getType()) {
                case SinterParser.LEFT_PARENTHESIS -> deepest = Math.max(deepest, ++open);
                case SinterParser.RIGHT_PARENTHESIS -> open = Math.max(0, open - 1);
                case SinterParser.CASE,
                        SinterParser.EXPLAIN,
                        SinterParser.LEFT_BRACKET,
                        SinterParser.ARRAY,
                        SinterParser.MAP,
                        SinterParser.STRUCT -> others++;
                default -> {}
            }
        }
        return deepest + others;
    }

    boolean mayHaveMarkers() {
        if (sql.indexOf('?') >= 0 || sql.indexOf(':') >= 0) {
            for (Token token : tokens) {
                if (token.getType() == SinterParser.QUESTION_MARK || token.getType() == SinterParser.COLON) {
                    return true;
                }
            }
        }
        return false;
    }

    Expression valueOf(ParserRuleContext marker) {
        return valueOf(marker.start, marker.stop);
    }

    Expression valueOf(Token first, Token last) {
        Expression value = values.get(first.getStartIndex());
        if (value == null) {
            throw new SinterException("42P02", "This parameter has no value").at(origin(first, last));
        }
        return value;
    }

    /** Whether a part has parameters whose values {@link #between} cannot spell. */
    boolean hasMarkers(ParserRuleContext part) {
        for (Map.Entry<Integer, Expression> value : values.entrySet()) {
            int place = value.getKey();
            if (place >= part.start.getStartIndex()
                    && place <= part.stop.getStopIndex()
                    && !(value.getValue() instanceof Literal)) {
                return true;
            }
        }
        return false;
    }

    private void add(CommonToken token, int start, int end) {
        token.setStartIndex(start);
        token.setStopIndex(end - 1);
        token.setText(sql.substring(start, end));
        token.setTokenIndex(tokens.size());
        if (token.getType() == SinterParser.IDENTIFIER) {
            token.setType(Keywords.typeOf(token.getText()));
        }
        tokens.add(token);
    }

    /** The tokens, the last of which is EOF. A comment is among them only if it is never closed. */
    List<Token> tokens() {
        return tokens;
    }

    /** The text from one token through another, with the names and the literals that values have given it. */
    String between(Token first, Token last) {
        StringBuilder text = new StringBuilder();
        int copied = first.getStartIndex();
        for (int i = first.getTokenIndex(); i <= last.getTokenIndex(); i++) {
            Token token = tokens.get(i);
            text.append(sql, Math.min(copied, token.getStartIndex()), token.getStartIndex());
            if (mayBeginMarker(token) && values.get(token.getStartIndex()) instanceof Literal value) {
                // Two hyphens would begin a comment.
                text.append(!text.isEmpty() && text.charAt(text.length() - 1) == '-' ? " " : "");
                text.append(LiteralPrinter.print(value));
                i += token.getType() == SinterParser.COLON ? 1 : 0;
            } else if (token.getType() == SinterParser.QUOTED_IDENTIFIER
                    && token.getText().startsWith("\"")) {
                // The text is kept, and must mean the same under any setting.
                text.append('`')
                        .append(Identifiers.name(token).replace("`", "``"))
                        .append('`');
            } else {
                text.append(token.getText());
            }
            copied = tokens.get(i).getStopIndex() + 1;
        }
        return text.toString();
    }

    Origin origin(Token first, Token last) {
        int start = first.getStartIndex();
        int end = last.getStopIndex() + 1;
        return substitution == null ? new Origin(sql, start, end) : substitution.origin(start, end);
    }

    Origin origin(ParserRuleContext context) {
        return origin(context.start, context.stop);
    }

    SinterException syntaxError(ParserRuleContext context, String reason) {
        return new SinterException("42601", reason).named("PARSE_SYNTAX_ERROR").at(origin(context));
    }

    /** Checks a word that the grammar takes as any identifier. */
    void expect(Token found, String word) {
        if (!found.getText().equalsIgnoreCase(word)) {
            throw new SinterException("42601", "Syntax error: expected " + word)
                    .named("PARSE_SYNTAX_ERROR")
                    .at(origin(found, found));
        }
    }

    /** The value of a number that must be written in digits alone. */
    long wholeNumber(Token number, long greatest) {
        String digits = number.getText();
        if (!digits.matches("\\d+") || Numerals.parse(digits).compareTo(BigDecimal.valueOf(greatest)) > 0) {
            throw new SinterException("42601", "Syntax error: expected a whole number up to " + greatest)
                    .named("PARSE_SYNTAX_ERROR")
                    .at(origin(number, number));
        }
        return Long.parseLong(digits);
    }

    SinterException unsupported(ParserRuleContext context, String feature) {
        return SinterException.unsupported(feature).at(origin(context));
    }
}
