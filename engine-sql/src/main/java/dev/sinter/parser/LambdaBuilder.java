package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedLambda;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Expression;
import dev.sinter.parser.grammar.SinterParser.ArgumentContext;
import dev.sinter.parser.grammar.SinterParser.ParenthesizedContext;
import dev.sinter.parser.grammar.SinterParser.RowFieldContext;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.tree.ParseTree;

/** Builds a lambda. The grammar reads its parameters as an expression, which spares every argument a look ahead. */
final class LambdaBuilder {
    private LambdaBuilder() {}

    static Expression build(ArgumentContext lambda, ExpressionBuilder expressions, SqlText text) {
        ParseTree head = lambda.expression(0);
        while (head.getChildCount() == 1) {
            head = head.getChild(0);
        }
        List<Expression> written = new ArrayList<>();
        if (head instanceof ParenthesizedContext list) {
            for (RowFieldContext field : list.rowField()) {
                Expression parameter = expressions.expression(field.expression());
                written.add(field.getChildCount() == 1 ? parameter : new Alias(parameter, ""));
            }
        } else {
            written.add(expressions.expression(lambda.expression(0)));
        }
        List<String> names = new ArrayList<>();
        for (Expression parameter : written) {
            if (!(parameter instanceof UnresolvedAttribute name) || name.parts().size() != 1) {
                throw new SinterException("42601", "A lambda's parameters must be names, as in (x, y) -> x + y")
                        .named("PARSE_SYNTAX_ERROR")
                        .at(text.origin(lambda.expression(0)));
            }
            names.add(name.name());
        }
        return new UnresolvedLambda(names, expressions.expression(lambda.expression(1))).at(text.origin(lambda));
    }
}
