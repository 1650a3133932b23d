package dev.sinter.parser;

import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedHints;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.parser.grammar.SinterParser;
import dev.sinter.plan.Hint;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.tree.Origin;
import dev.sinter.types.AtomicType;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** Reads the hints after a SELECT. They are comments to the grammar, so what is not a known hint is passed over. */
final class HintBuilder {
    private final List<Token> tokens;
    private int position;

    private HintBuilder(String hints) {
        this.tokens = new SqlText(hints).tokens();
    }

    /** The input of a SELECT under the known hints of a text, if there are any. */
    static LogicalPlan over(LogicalPlan input, String hints, Origin place) {
        List<UnresolvedHints.Written> known = new HintBuilder(hints).hints();
        return known.isEmpty() ? input : new UnresolvedHints(known, input).at(place);
    }

    private List<UnresolvedHints.Written> hints() {
        List<UnresolvedHints.Written> known = new ArrayList<>();
        while (type() != Token.EOF) {
            Hint hint = Hint.named(tokens.get(position++).getText());
            List<Expression> parameters = type() == SinterParser.LEFT_PARENTHESIS ? parameters() : List.of();
            if (hint != null) {
                known.add(new UnresolvedHints.Written(hint, parameters));
            }
        }
        return known;
    }

    private List<Expression> parameters() {
        List<Expression> parameters = new ArrayList<>();
        int first = ++position;
        for (int depth = 1; depth > 0 && type() != Token.EOF; position++) {
            depth += type() == SinterParser.LEFT_PARENTHESIS ? 1 : type() == SinterParser.RIGHT_PARENTHESIS ? -1 : 0;
            if (depth == 0 || (depth == 1 && tokens.get(position).getText().equals(","))) {
                if (position > first) {
                    parameters.add(parameter(tokens.subList(first, position)));
                }
                first = position + 1;
            }
        }
        return parameters;
    }

    /** A whole number or a name. Anything else becomes NULL, which names nothing and counts nothing. */
    private static Expression parameter(List<Token> written) {
        String text = written.get(0).getText();
        if (written.size() == 1 && text.matches("[0-9]{1,18}")) {
            return Literal.of(Long.parseLong(text));
        }
        if (written.size() == 1 && written.get(0).getType() == SinterParser.STRING) {
            return new UnresolvedAttribute(List.of(text.substring(1, text.length() - 1)));
        }
        List<String> parts = new ArrayList<>();
        for (int i = 0; i < written.size(); i += 2) {
            Token part = written.get(i);
            boolean word = part.getType() == SinterParser.QUOTED_IDENTIFIER
                    || part.getText().matches("(?U)\\w+");
            if (!word || (i > 0 && written.get(i - 1).getType() != SinterParser.DOT)) {
                return Literal.nullOf(AtomicType.INT);
            }
            parts.add(Identifiers.name(part));
        }
        return new UnresolvedAttribute(parts);
    }

    private int type() {
        return tokens.get(position).getType();
    }
}
