package dev.sinter.parser;

import dev.sinter.parser.grammar.SinterParser;
import java.util.List;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;

/** Tells a {@code |} that stands for the pipe operator {@code |>} from the bitwise OR. */
final class PipeSymbols {
    private PipeSymbols() {}

    /** Changes the type of each {@code |} that an operator's keyword follows, unless that keyword can only be a name. */
    static void mark(List<Token> tokens) {
        for (int i = 0; i + 2 < tokens.size(); i++) {
            if (tokens.get(i).getType() == SinterParser.PIPE
                    && beginsOperator(
                            tokens.get(i + 1).getType(), tokens.get(i + 2).getType())) {
                ((CommonToken) tokens.get(i)).setType(SinterParser.PIPE_ARROW);
            }
        }
    }

    private static boolean beginsOperator(int keyword, int next) {
        return switch (keyword) {
            case SinterParser.SELECT, SinterParser.AS, SinterParser.WHERE -> true;
            case SinterParser.ORDER, SinterParser.SORT, SinterParser.CLUSTER, SinterParser.DISTRIBUTE ->
                next == SinterParser.BY;
            case SinterParser.INNER,
                    SinterParser.CROSS,
                    SinterParser.LEFT,
                    SinterParser.RIGHT,
                    SinterParser.FULL,
                    SinterParser.NATURAL,
                    SinterParser.SEMI,
                    SinterParser.ANTI -> next != SinterParser.LEFT_PARENTHESIS && !followsName(next);
            case SinterParser.UNION, SinterParser.EXCEPT, SinterParser.MINUS, SinterParser.INTERSECT ->
                next == SinterParser.FROM || !followsName(next);
            case SinterParser.EXTEND,
                    SinterParser.SET,
                    SinterParser.DROP,
                    SinterParser.AGGREGATE,
                    SinterParser.JOIN,
                    SinterParser.PIVOT,
                    SinterParser.UNPIVOT,
                    SinterParser.TABLESAMPLE,
                    SinterParser.LIMIT,
                    SinterParser.OFFSET,
                    SinterParser.WINDOW -> !followsName(next);
            default -> false;
        };
    }

    private static boolean followsName(int type) {
        return switch (type) {
            case Token.EOF,
                    SinterParser.SEMICOLON,
                    SinterParser.COMMA,
                    SinterParser.DOT,
                    SinterParser.RIGHT_PARENTHESIS,
                    SinterParser.AS,
                    SinterParser.FROM,
                    SinterParser.WHERE,
                    SinterParser.WHEN,
                    SinterParser.THEN,
                    SinterParser.ELSE,
                    SinterParser.IS,
                    SinterParser.AND,
                    SinterParser.OR -> true;
            default ->
                (type >= SinterParser.EQUAL && type <= SinterParser.NOT_LESS)
                        || type == SinterParser.PIPE
                        || type == SinterParser.PIPE_ARROW
                        || type == SinterParser.AMPERSAND
                        || type == SinterParser.CARET;
        };
    }
}
