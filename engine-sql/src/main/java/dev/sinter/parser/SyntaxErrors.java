package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.parser.grammar.SinterParser;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.InputMismatchException;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.ATN;
import org.antlr.v4.runtime.atn.ATNConfig;
import org.antlr.v4.runtime.misc.IntervalSet;

/** Stops at the first syntax error, and says in words what could have stood there. */
final class SyntaxErrors extends BailErrorStrategy {
    private static final int MAX_LISTED = 8;
    private static final int MAX_QUOTED_CHARS = 40;

    private final SqlText text;

    /** What the optional parts that the parser has passed over at one token would have taken, in their order. */
    private final List<IntervalSet> passedOver = new ArrayList<>();

    private int passedOverAt = -1;

    SyntaxErrors(SqlText text) {
        this.text = text;
    }

    @Override
    public void sync(Parser parser) {
        moveTo(parser.getCurrentToken());
        ATN network = parser.getATN();
        passedOver.add(network.nextTokens(network.states.get(parser.getState())));
    }

    @Override
    public Token recoverInline(Parser parser) {
        throw failure(parser, new InputMismatchException(parser));
    }

    @Override
    public void reportError(Parser parser, RecognitionException error) {
        throw failure(parser, error);
    }

    private void moveTo(Token token) {
        if (token.getTokenIndex() != passedOverAt) {
            passedOver.clear();
            passedOverAt = token.getTokenIndex();
        }
    }

    private SinterException failure(Parser parser, RecognitionException error) {
        Token found = error.getOffendingToken();
        String feature = UnsupportedSyntax.featureAt(text.tokens(), found.getTokenIndex());
        if (feature != null) {
            return SinterException.unsupported(feature).at(text.origin(found, found));
        }
        moveTo(found);
        if (error instanceof NoViableAltException noWay
                && noWay.getStartToken().getTokenIndex() != found.getTokenIndex()) {
            for (ATNConfig deadEnd : noWay.getDeadEndConfigs()) {
                passedOver.add(parser.getATN().nextTokens(deadEnd.state));
            }
        } else {
            passedOver.add(error.getExpectedTokens());
        }
        boolean empty = found.getType() == Token.EOF && found.getTokenIndex() == 0;
        String reason = "Syntax error at " + quote(found) + ": expected " + inWords(expected(parser.getATN()));
        if (found.getType() == SinterParser.STRING && found.getText().startsWith("\"")) {
            reason +=
                    ". Double quotes make a string: write a name in backticks, or SET double_quoted_identifiers = true";
        }
        return new SinterException("42601", reason)
                .named(empty ? "PARSE_EMPTY_STATEMENT" : "PARSE_SYNTAX_ERROR")
                .at(text.origin(found, found));
    }

    /** Whole kinds of token come first, by their names, so that the many keywords that can be names are left out. */
    private List<String> expected(ATN network) {
        Set<Integer> types = new LinkedHashSet<>();
        for (IntervalSet set : passedOver) {
            // A set also holds what may follow its own part, so the last to name a token gives the grammar's order.
            types.removeAll(set.toList());
            types.addAll(set.toList());
        }
        types.remove(Token.EPSILON);
        List<String> words = new ArrayList<>();
        if (removeFirstTokens(types, network, SinterParser.RULE_expression)
                || removeFirstTokens(types, network, SinterParser.RULE_value)) {
            words.add("an expression");
        } else if (removeFirstTokens(types, network, SinterParser.RULE_word)
                || removeFirstTokens(types, network, SinterParser.RULE_name)
                || removeFirstTokens(types, network, SinterParser.RULE_bareAlias)) {
            words.add("a name");
        } else if (removeFirstTokens(types, network, SinterParser.RULE_type)) {
            words.add("a type");
        } else if (removeFirstTokens(types, network, SinterParser.RULE_statement)) {
            words.add("a query or a command");
        } else if (removeFirstTokens(types, network, SinterParser.RULE_query)) {
            words.add("a query");
        }
        if (removeFirstTokens(types, network, SinterParser.RULE_operator)) {
            words.add("an operator");
            removeFirstTokens(types, network, SinterParser.RULE_suffix);
            removeFirstTokens(types, network, SinterParser.RULE_test);
            types.removeAll(
                    List.of(SinterParser.AND, SinterParser.OR, SinterParser.STRING, SinterParser.LEFT_PARENTHESIS));
            if (passedOver.get(passedOver.size() - 1).contains(SinterParser.AND)) {
                words.add("AND");
            }
        }
        boolean mayEnd = types.remove(Token.EOF);
        types.remove(SinterParser.SEMICOLON);
        for (int type : types) {
            words.add(describe(type));
        }
        if (mayEnd) {
            words.add("the end of the statement");
        }
        return words;
    }

    /** Removes the tokens that can begin a rule, if all of them are there. */
    private static boolean removeFirstTokens(Set<Integer> types, ATN network, int rule) {
        List<Integer> first = network.nextTokens(network.ruleToStartState[rule]).toList();
        return types.containsAll(first) && types.removeAll(first);
    }

    private static String describe(int type) {
        String literal = SinterParser.VOCABULARY.getLiteralName(type);
        return switch (type) {
            case SinterParser.STRING -> "a string";
            case SinterParser.NUMBER -> "a number";
            case SinterParser.IDENTIFIER, SinterParser.QUOTED_IDENTIFIER -> "a name";
            case SinterParser.TIME_UNIT -> "a unit of time";
            default -> literal != null ? literal : SinterParser.VOCABULARY.getSymbolicName(type);
        };
    }

    /** The last choice is the one that is not optional, so a long list keeps it. */
    private static String inWords(List<String> choices) {
        if (choices.size() <= 1) {
            return choices.isEmpty() ? "something else" : choices.get(0);
        }
        int last = choices.size() - 1;
        String leading = String.join(", ", choices.subList(0, Math.min(last, MAX_LISTED)));
        return leading + (last > MAX_LISTED ? ", ... or " : " or ") + choices.get(last);
    }

    private static String quote(Token token) {
        if (token.getType() == Token.EOF) {
            return "the end of the statement";
        }
        String shown = token.getText().replaceAll("\\p{Cc}", " ");
        if (shown.length() > MAX_QUOTED_CHARS) {
            shown = shown.substring(0, MAX_QUOTED_CHARS) + "...";
        }
        return token.getType() == SinterParser.STRING ? shown : "'" + shown + "'";
    }
}
