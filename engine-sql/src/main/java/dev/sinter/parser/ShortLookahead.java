package dev.sinter.parser;

import dev.sinter.parser.grammar.SinterParser;
import java.util.BitSet;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RuleContext;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.atn.ATN;
import org.antlr.v4.runtime.atn.ATNState;
import org.antlr.v4.runtime.atn.NotSetTransition;
import org.antlr.v4.runtime.atn.ParserATNSimulator;
import org.antlr.v4.runtime.atn.RuleStopState;
import org.antlr.v4.runtime.atn.RuleTransition;
import org.antlr.v4.runtime.atn.Transition;
import org.jspecify.annotations.Nullable;

/**
 * Makes each of the parser's choices on the next few tokens: it takes the first alternative that they do not rule out.
 * ANTLR's own prediction learns as it goes, which costs a new JVM more than the parsing does.
 *
 * <p>ANTLR takes the first alternative with which the whole text can be parsed. So if the parser gets to the end this
 * way, it has built the same tree. A choice that was wrong, as in {@code ((SELECT a FROM t) + 1)}, ends in a syntax error,
 * and the caller then asks ANTLR.
 */
final class ShortLookahead extends ParserATNSimulator {
    /** Opening parentheses are not counted, since only what follows them tells a query from a value. */
    private static final int TOKENS = 4;

    /** The most branches that are tried for one alternative, which bounds the time and the stack. */
    private static final int BRANCHES = 300;

    private static final ATN GRAMMAR = SinterParser._ATN;
    private static final byte SEVERAL = -1;

    // Both are filled as needed, without locks: threads that race write equal values.
    private static final @Nullable Beginning[] BEGINNINGS = new Beginning[GRAMMAR.states.size()];

    /** For a decision and the next token's index, the only alternative, {@link #SEVERAL}, or 0 if not yet known. */
    private static final byte[][] CHOICES = new byte[GRAMMAR.getNumberOfDecisions()][GRAMMAR.maxTokenType + 2];

    /** The indexes of the tokens that can come next within a state's rule, and whether the rule can end there instead. */
    private record Beginning(BitSet tokens, boolean mayEnd) {}

    /** Where to go on after the rules that only the look ahead has entered. */
    private record Return(ATNState state, @Nullable Return outer) {}

    private final TokenStream tokens;
    private int branchesLeft;

    ShortLookahead(SinterParser parser) {
        super(
                parser,
                GRAMMAR,
                parser.getInterpreter().decisionToDFA,
                parser.getInterpreter().getSharedContextCache());
        tokens = parser.getTokenStream();
    }

    @Override
    public int adaptivePredict(TokenStream input, int decision, ParserRuleContext context) {
        int next = indexOf(input.LA(1));
        byte choice = CHOICES[decision][next];
        if (choice == 0) {
            choice = onlyAlternative(GRAMMAR.getDecisionState(decision), next);
            CHOICES[decision][next] = choice;
        }
        return choice == SEVERAL ? choose(GRAMMAR.getDecisionState(decision), context) : choice;
    }

    private static byte onlyAlternative(ATNState decision, int next) {
        byte only = 0;
        for (int i = 0; i < decision.getNumberOfTransitions(); i++) {
            Beginning beginning = beginningOf(decision.transition(i).target);
            if (beginning.mayEnd() || beginning.tokens().get(next)) {
                only = only == 0 ? (byte) (i + 1) : SEVERAL;
            }
        }
        return only == 0 ? SEVERAL : only;
    }

    /** Looks further ahead only if the next token leaves the first alternative a rival. */
    private int choose(ATNState decision, RuleContext context) {
        int count = decision.getNumberOfTransitions();
        int chosen = 0;
        while (chosen < count - 1 && !mayTake(decision, chosen, context, 1)) {
            chosen++;
        }
        for (int rival = chosen + 1; rival < count; rival++) {
            if (mayTake(decision, rival, context, 1)) {
                if (mayTake(decision, chosen, context, TOKENS)) {
                    break;
                }
                chosen = rival;
            }
        }
        return chosen + 1;
    }

    private boolean mayTake(ATNState decision, int alternative, RuleContext context, int count) {
        branchesLeft = BRANCHES;
        return mayMatch(decision.transition(alternative).target, null, context, 1, count);
    }

    /** False only if no way from a state matches {@code count} tokens, starting so many {@code ahead}. */
    private boolean mayMatch(ATNState state, @Nullable Return entered, RuleContext context, int ahead, int count) {
        int type = tokens.LA(ahead);
        for (Beginning next = beginningOf(state); !next.tokens().get(indexOf(type)); next = beginningOf(state)) {
            if (!next.mayEnd()) {
                return false;
            } else if (entered != null) {
                state = entered.state();
                entered = entered.outer();
            } else if (context.isEmpty()) {
                return true;
            } else {
                state = ((RuleTransition)
                                GRAMMAR.states.get(context.invokingState).transition(0))
                        .followState;
                context = context.parent;
            }
        }
        if (count == 1 || --branchesLeft < 0) {
            return true;
        }
        for (int i = 0; i < state.getNumberOfTransitions(); i++) {
            Transition way = state.transition(i);
            boolean matches;
            if (way.isEpsilon()) {
                Return after = way instanceof RuleTransition call ? new Return(call.followState, entered) : entered;
                matches = mayMatch(way.target, after, context, ahead, count);
            } else {
                int left = type == SinterParser.LEFT_PARENTHESIS ? count : count - 1;
                matches = matches(way, type) && mayMatch(way.target, entered, context, ahead + 1, left);
            }
            if (matches) {
                return true;
            }
        }
        return false;
    }

    private static Beginning beginningOf(ATNState state) {
        Beginning known = BEGINNINGS[state.stateNumber];
        if (known == null) {
            known = state instanceof RuleStopState ? new Beginning(new BitSet(), true) : gather(state);
            BEGINNINGS[state.stateNumber] = known;
        }
        return known;
    }

    /** This ends, since the grammar has no left recursion and no loop that can match nothing. */
    private static Beginning gather(ATNState state) {
        BitSet found = new BitSet();
        boolean mayEnd = false;
        for (int i = 0; i < state.getNumberOfTransitions(); i++) {
            Transition way = state.transition(i);
            if (way.isEpsilon()) {
                Beginning next = beginningOf(way.target);
                found.or(next.tokens());
                if (next.mayEnd() && way instanceof RuleTransition call) {
                    next = beginningOf(call.followState);
                    found.or(next.tokens());
                }
                mayEnd |= next.mayEnd();
            } else if (way instanceof NotSetTransition) {
                for (int type = 1; type <= GRAMMAR.maxTokenType; type++) {
                    found.set(indexOf(type), found.get(indexOf(type)) || matches(way, type));
                }
            } else {
                for (int type : way.label().toArray()) {
                    found.set(indexOf(type));
                }
            }
        }
        return new Beginning(found, mayEnd);
    }

    private static boolean matches(Transition way, int type) {
        return way.matches(type, 1, GRAMMAR.maxTokenType);
    }

    /** The end of the text has the type -1. */
    private static int indexOf(int type) {
        return type + 1;
    }
}
