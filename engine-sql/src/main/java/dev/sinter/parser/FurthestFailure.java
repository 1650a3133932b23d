package dev.sinter.parser;

import dev.sinter.parser.grammar.SinterParser;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.atn.ATN;
import org.antlr.v4.runtime.atn.ATNConfigSet;
import org.antlr.v4.runtime.atn.ParserATNSimulator;

/**
 * Prediction that reports a mistake where it has found it. When all alternatives fail, ANTLR goes on with the shortest. For
 * a mistake inside {@code EXISTS (query)} that is a column named {@code exists}, and the error would be at the parenthesis.
 */
final class FurthestFailure extends ParserATNSimulator {
    /** Within so many tokens the shortest alternative fails at about the same place, and better says what was expected. */
    private static final int NEAR = 3;

    private boolean far;

    FurthestFailure(SinterParser parser) {
        super(
                parser,
                parser.getATN(),
                parser.getInterpreter().decisionToDFA,
                parser.getInterpreter().getSharedContextCache());
    }

    @Override
    protected NoViableAltException noViableAlt(
            TokenStream input, ParserRuleContext context, ATNConfigSet deadEnds, int start) {
        far = input.index() - start > NEAR;
        return super.noViableAlt(input, context, deadEnds, start);
    }

    @Override
    protected int getSynValidOrSemInvalidAltThatFinishedDecisionEntryRule(
            ATNConfigSet deadEnds, ParserRuleContext context) {
        return far
                ? ATN.INVALID_ALT_NUMBER
                : super.getSynValidOrSemInvalidAltThatFinishedDecisionEntryRule(deadEnds, context);
    }
}
