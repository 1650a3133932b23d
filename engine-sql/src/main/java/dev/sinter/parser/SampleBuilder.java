package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.UnresolvedFilter;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.analysis.unresolved.UnresolvedLimit;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.parser.grammar.SinterParser.SampleContext;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** Builds TABLESAMPLE: a number of rows as a limit, and a fraction as a filter that draws for each row. */
final class SampleBuilder {
    private final SqlText text;
    private final ExpressionBuilder expressions;

    SampleBuilder(SqlText text, ExpressionBuilder expressions) {
        this.text = text;
        this.expressions = expressions;
    }

    LogicalPlan sample(LogicalPlan input, SampleContext context) {
        if (context.method != null) {
            throw text.unsupported(context, "TABLESAMPLE with a named method");
        }
        List<Expression> seed = new ArrayList<>();
        if (context.repeatable != null) {
            text.expect(context.repeatable, "REPEATABLE");
            long value = text.wholeNumber(context.seed, Long.MAX_VALUE);
            seed.add(Literal.of(context.negativeSeed == null ? value : -value));
        }
        if (context.ROWS() != null) {
            return new UnresolvedLimit(expressions.expression(context.amount), null, input).at(text.origin(context));
        }
        double fraction = context.bucket != null ? buckets(context) : percent(context) / 100;
        if (!(fraction >= 0 && fraction <= 1)) {
            throw new SinterException("22023", "TABLESAMPLE takes between none and all of the rows")
                    .named("INVALID_TABLESAMPLE_FRACTION")
                    .at(text.origin(context));
        }
        Expression draw = new UnresolvedFunction("rand", seed);
        return new UnresolvedFilter(new Comparison(Comparison.Operator.LESS, draw, Literal.of(fraction)), input)
                .at(text.origin(context));
    }

    private double buckets(SampleContext context) {
        text.expect(context.bucket, "BUCKET");
        text.expect(context.out, "OUT");
        text.expect(context.of, "OF");
        if (context.ON() != null) {
            throw text.unsupported(context, "TABLESAMPLE (BUCKET ... ON ...)");
        }
        return (double) text.wholeNumber(context.taken, Long.MAX_VALUE)
                / (double) text.wholeNumber(context.all, Long.MAX_VALUE);
    }

    private double percent(SampleContext context) {
        String amount = context.amount.getText();
        Token unit = context.unit;
        if (unit == null && amount.matches("(?i)\\d+[BKMG]")) {
            throw text.unsupported(context, "TABLESAMPLE of a number of bytes");
        }
        if (unit == null || !amount.matches("-?(\\d+\\.?\\d*|\\.\\d+)")) {
            throw text.syntaxError(context, "Syntax error: TABLESAMPLE takes n PERCENT, n ROWS or BUCKET n OUT OF m");
        }
        text.expect(unit, "PERCENT");
        return Double.parseDouble(amount);
    }
}
