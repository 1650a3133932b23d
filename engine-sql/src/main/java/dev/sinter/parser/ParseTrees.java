package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.context.DeepStack;
import dev.sinter.parser.grammar.SinterParser;
import dev.sinter.parser.grammar.SinterParser.ExpressionContext;
import dev.sinter.parser.grammar.SinterParser.PrimaryContext;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.jspecify.annotations.Nullable;

/** Runs the generated parser over tokens. */
final class ParseTrees {
    /** Deeper nesting would strain the stack, here and in every later phase. */
    private static final int MAX_PARENTHESES = 256;

    private static final int MAX_RULE_DEPTH = 10 * MAX_PARENTHESES;

    private static final int MAX_KEYWORDS_AS_NAMES = 64;
    private static final int MAX_TOKENS_PARSED_AGAIN = 200_000;

    private ParseTrees() {}

    /** Each way of predicting is much quicker than the next, but only the last is sure not to refuse valid text. */
    static <C> C of(SqlText text, Function<SinterParser, C> rule) {
        if (text.isLong() && !DeepStack.isCurrent()) {
            return DeepStack.call(() -> of(text, rule));
        }
        C tree = byShortLookahead(text, rule);
        return tree != null ? tree : withKeywordsAsNames(text, rule);
    }

    /** If reading keywords as names does not help, the error is that of the text as it was first read. */
    private static <C> C withKeywordsAsNames(SqlText text, Function<SinterParser, C> rule) {
        try {
            return byFullLookahead(text, rule);
        } catch (SinterException first) {
            SqlText renamed = KeywordNames.renamedAt(text, first);
            int tries = Math.min(
                    MAX_KEYWORDS_AS_NAMES,
                    MAX_TOKENS_PARSED_AGAIN / text.tokens().size());
            for (int i = 0; renamed != null && i < tries; i++) {
                try {
                    return byFullLookahead(renamed, rule);
                } catch (SinterException next) {
                    renamed = KeywordNames.renamedAt(renamed, next);
                }
            }
            throw first;
        }
    }

    static <C> @Nullable C byShortLookahead(SqlText text, Function<SinterParser, C> rule) {
        SinterParser parser = new BoundedParser(text, PredictionMode.SLL, new BailErrorStrategy());
        parser.setInterpreter(new ShortLookahead(parser));
        try {
            return rule.apply(parser);
        } catch (ParseCancellationException e) {
            return null;
        }
    }

    static <C> C byFullLookahead(SqlText text, Function<SinterParser, C> rule) {
        try {
            return rule.apply(new BoundedParser(text, PredictionMode.SLL, new BailErrorStrategy()));
        } catch (ParseCancellationException e) {
            SinterParser parser = new BoundedParser(text, PredictionMode.LL, new SyntaxErrors(text));
            parser.setInterpreter(new FurthestFailure(parser));
            return rule.apply(parser);
        }
    }

    /** The first token at which a text cannot be parsed, or null if there is none. */
    static @Nullable Token failure(SqlText text, Function<SinterParser, ?> rule) {
        if (text.isLong() && !DeepStack.isCurrent()) {
            return DeepStack.call(() -> Optional.ofNullable(failure(text, rule)))
                    .orElse(null);
        }
        try {
            if (byShortLookahead(text, rule) == null) {
                Objects.requireNonNull(rule.apply(new BoundedParser(text, PredictionMode.LL, new BailErrorStrategy())));
            }
            return null;
        } catch (ParseCancellationException e) {
            return ((RecognitionException) Objects.requireNonNull(e.getCause())).getOffendingToken();
        }
    }

    /** Prediction looks through runs of parentheses before any rule is entered, so they are counted beforehand. */
    static void checkTokens(SqlText text) {
        int depth = 0;
        for (Token token : text.tokens()) {
            int type = token.getType();
            if (type == SinterParser.UNCLOSED_QUOTE || type == SinterParser.UNCLOSED_COMMENT) {
                String what = type == SinterParser.UNCLOSED_COMMENT ? "comment" : "quote";
                throw new SinterException("42601", "Syntax error: this " + what + " is never closed")
                        .named("PARSE_SYNTAX_ERROR")
                        .at(text.origin(token, token));
            }
            depth += type == SinterParser.LEFT_PARENTHESIS ? 1 : type == SinterParser.RIGHT_PARENTHESIS ? -1 : 0;
            if (depth > MAX_PARENTHESES) {
                throw tooDeep(text, token);
            }
        }
    }

    private static SinterException tooDeep(SqlText text, Token token) {
        return new SinterException("54001", "The statement is nested too deeply").at(text.origin(token, token));
    }

    /** A parser that stops before it runs out of stack. */
    private static final class BoundedParser extends SinterParser {
        private final SqlText text;
        private int depth;

        BoundedParser(SqlText text, PredictionMode mode, BailErrorStrategy onError) {
            super(new CommonTokenStream(new ListTokenSource(text.tokens())));
            this.text = text;
            removeErrorListeners();
            setErrorHandler(onError);
            getInterpreter().setPredictionMode(mode);
        }

        @Override
        public void enterRule(ParserRuleContext context, int state, int ruleIndex) {
            if (++depth > MAX_RULE_DEPTH) {
                throw tooDeep(text, getCurrentToken());
            }
            super.enterRule(context, state, ruleIndex);
        }

        @Override
        public void exitRule() {
            depth--;
            ParserRuleContext finished = getContext();
            super.exitRule();
            if (finished instanceof ExpressionContext && finished.start.equals(finished.stop)) {
                shorten(finished);
            }
        }

        /** Takes the four levels of operators out of an expression of one token. They are most of a long list's memory. */
        private static void shorten(ParserRuleContext expression) {
            PrimaryContext primary = ExpressionBuilder.unwrap(expression, PrimaryContext.class);
            if (primary != null) {
                expression.children = List.of(primary);
                primary.setParent(expression);
            }
        }
    }
}
