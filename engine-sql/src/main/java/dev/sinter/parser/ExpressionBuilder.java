package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.Between;
import dev.sinter.analysis.unresolved.NamedArgument;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedCast;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.analysis.unresolved.UnresolvedMember;
import dev.sinter.analysis.unresolved.UnresolvedSign;
import dev.sinter.analysis.unresolved.WindowDefinition;
import dev.sinter.expression.Alias;
import dev.sinter.expression.And;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.In;
import dev.sinter.expression.InSubquery;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Not;
import dev.sinter.expression.Or;
import dev.sinter.expression.SortOrder;
import dev.sinter.parser.grammar.SinterParser;
import dev.sinter.parser.grammar.SinterParser.ArgumentContext;
import dev.sinter.parser.grammar.SinterParser.ConjunctionContext;
import dev.sinter.parser.grammar.SinterParser.ExpressionContext;
import dev.sinter.parser.grammar.SinterParser.FrameBoundContext;
import dev.sinter.parser.grammar.SinterParser.FrameContext;
import dev.sinter.parser.grammar.SinterParser.InContext;
import dev.sinter.parser.grammar.SinterParser.LikeContext;
import dev.sinter.parser.grammar.SinterParser.NumberContext;
import dev.sinter.parser.grammar.SinterParser.OperandContext;
import dev.sinter.parser.grammar.SinterParser.ParenthesizedContext;
import dev.sinter.parser.grammar.SinterParser.PredicateContext;
import dev.sinter.parser.grammar.SinterParser.PrimaryContext;
import dev.sinter.parser.grammar.SinterParser.RowFieldContext;
import dev.sinter.parser.grammar.SinterParser.SortItemContext;
import dev.sinter.parser.grammar.SinterParser.SuffixContext;
import dev.sinter.parser.grammar.SinterParser.TestContext;
import dev.sinter.parser.grammar.SinterParser.ValueContext;
import dev.sinter.parser.grammar.SinterParser.WindowContext;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.tree.Origin;
import dev.sinter.types.AtomicType;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

/** Builds unresolved expressions, down to the operands of their operators. */
final class ExpressionBuilder {
    private final SqlText text;
    private final QueryBuilder queries;
    private final LiteralBuilder literals;
    private final PrimaryBuilder primaries;

    ExpressionBuilder(SqlText text, @Nullable ZoneId zone, QueryBuilder queries) {
        this.text = text;
        this.queries = queries;
        this.literals = new LiteralBuilder(text, zone);
        this.primaries = new PrimaryBuilder(text, literals, this, queries, zone == null);
    }

    /** The node of a class that a subtree consists of, if it is nothing more than that. */
    static <C> @Nullable C unwrap(ParseTree tree, Class<C> kind) {
        ParseTree node = tree;
        while (!kind.isInstance(node) && node.getChildCount() == 1) {
            node = node.getChild(0);
        }
        return kind.isInstance(node) ? kind.cast(node) : null;
    }

    /** The fields of a subtree that is a row, such as {@code (a, b)}; null for any other. */
    @Nullable
    List<Expression> row(ParseTree tree) {
        ParenthesizedContext row = unwrap(tree, ParenthesizedContext.class);
        if (row == null || row.rowField(1) == null) {
            return null;
        }
        List<Expression> fields = new ArrayList<>();
        for (RowFieldContext field : row.rowField()) {
            Expression value = expression(field.expression());
            fields.add(field.word() == null ? value : new Alias(value, Identifiers.name(field.word())));
        }
        return fields;
    }

    /** The fields of a row, or any other expression alone. */
    List<Expression> fields(ExpressionContext context) {
        List<Expression> row = row(context);
        return row != null ? row : List.of(expression(context));
    }

    /** The fields of a row or of a call of {@code struct}, or any other expression alone. */
    static List<Expression> unpack(Expression value) {
        return value instanceof UnresolvedFunction call
                        && call.name().equals("struct")
                        && !call.children().isEmpty()
                ? call.arguments()
                : List.of(value);
    }

    List<Expression> expressions(List<ExpressionContext> contexts) {
        List<Expression> built = new ArrayList<>(contexts.size());
        for (ExpressionContext context : contexts) {
            built.add(expression(context));
        }
        return built;
    }

    @Nullable
    Expression optional(@Nullable ExpressionContext context) {
        return context == null ? null : expression(context);
    }

    Expression expression(ExpressionContext context) {
        if (context.getChild(0) instanceof PrimaryContext alone) {
            return alone.accept(primaries).at(text.origin(alone));
        }
        List<Expression> operands = new ArrayList<>();
        for (ConjunctionContext conjunction : context.conjunction()) {
            operands.add(conjunction(conjunction));
        }
        return operands.size() == 1 ? operands.get(0) : new Or(operands).at(text.origin(context));
    }

    private Expression conjunction(ConjunctionContext context) {
        List<Expression> operands = new ArrayList<>();
        for (PredicateContext predicate : context.predicate()) {
            operands.add(predicate(predicate));
        }
        return operands.size() == 1 ? operands.get(0) : new And(operands).at(text.origin(context));
    }

    private Expression predicate(PredicateContext context) {
        Expression result;
        if (context.test() == null) {
            result = value(context.value());
        } else {
            Origin place = text.origin(context.value().start, context.stop);
            result = test(context.value(), context.test(), place).at(place);
            result = context.test().negation == null ? result : new Not(result).at(place);
        }
        for (int i = 0; i < context.negations.size(); i++) {
            result = new Not(result).at(text.origin(context));
        }
        return result;
    }

    /** A test without its NOT. */
    private Expression test(ValueContext tested, TestContext test, Origin place) {
        InContext in = test.in();
        if (in != null && in.query() != null) {
            return new InSubquery(unpack(value(tested)), queries.query(in.query()));
        }
        Expression subject = value(tested);
        if (in != null) {
            return new In(subject, expressions(in.expression()));
        }
        if (test.between() != null) {
            return new Between(
                    subject,
                    value(test.between().value(0)),
                    value(test.between().value(1)));
        }
        if (test.like() != null) {
            return like(subject, test.like(), place);
        }
        if (test.DISTINCT() != null) {
            return new Not(
                    Comparison.nullSafeEqual(subject, value(test.value())).at(place));
        }
        return switch (test.truth.getText().toLowerCase(Locale.ROOT)) {
            case "null" -> new IsNull(subject);
            case "true" -> Comparison.nullSafeEqual(subject, Literal.TRUE);
            case "false" -> Comparison.nullSafeEqual(subject, Literal.FALSE);
            case "unknown" -> Comparison.nullSafeEqual(subject, Literal.nullOf(AtomicType.BOOLEAN));
            default ->
                throw text.syntaxError(test, "Syntax error: IS takes NULL, TRUE, FALSE, UNKNOWN or DISTINCT FROM");
        };
    }

    private Expression like(Expression subject, LikeContext like, Origin place) {
        String function = like.RLIKE() != null ? "rlike" : like.ILIKE() != null ? "ilike" : "like";
        if (like.RLIKE() != null && (like.quantity != null || like.ESCAPE() != null)) {
            throw text.syntaxError(like, "Syntax error: RLIKE takes one pattern and no ESCAPE");
        }
        if (like.quantity != null) {
            List<Expression> tests = new ArrayList<>();
            for (Expression pattern : expressions(like.expression())) {
                tests.add(new UnresolvedFunction(function, List.of(subject, pattern)).at(place));
            }
            // NOT LIKE ALL means that no pattern matches, so under the caller's NOT the quantifier flips.
            boolean negated = ((TestContext) like.getParent()).negation != null;
            return (like.ALL() != null) != negated ? And.of(tests) : Or.of(tests);
        }
        List<Expression> arguments = new ArrayList<>(List.of(subject, value(like.value())));
        if (like.ESCAPE() != null) {
            String escape = StringLiterals.read(like.STRING().getSymbol());
            if (escape.length() != 1) {
                throw new SinterException("42604", "ESCAPE takes exactly one character")
                        .named("INVALID_ESC")
                        .at(text.origin(like));
            }
            arguments.add(Literal.of(escape));
        }
        return new UnresolvedFunction(function, arguments);
    }

    Expression value(ValueContext context) {
        List<Expression> operands = new ArrayList<>();
        for (OperandContext operand : context.operand()) {
            operands.add(operand(operand));
        }
        return operands.size() == 1 ? operands.get(0) : new BinaryOperators(text, context, operands).build();
    }

    private Expression operand(OperandContext context) {
        PrimaryContext primary = context.primary();
        int signs = context.signs.size();
        Expression result;
        if (primary instanceof NumberContext number
                && signs > 0
                && context.signs.get(signs - 1).getType() == SinterParser.HYPHEN) {
            signs--;
            result = literals.number(number, true).at(text.origin(context.signs.get(signs), number.stop));
        } else {
            result = primary.accept(primaries).at(text.origin(primary));
        }
        for (SuffixContext suffix : context.suffix()) {
            result = suffix(result, suffix).at(text.origin(primary.start, suffix.stop));
        }
        for (int i = signs - 1; i >= 0; i--) {
            Token sign = context.signs.get(i);
            result = sign.getType() == SinterParser.TILDE
                    ? new UnresolvedFunction("~", List.of(result))
                    : new UnresolvedSign(sign.getType() == SinterParser.HYPHEN, result);
            result = result.at(text.origin(sign, context.stop));
        }
        return result;
    }

    private Expression suffix(Expression base, SuffixContext suffix) {
        if (suffix.value() != null) {
            return new UnresolvedFunction("get_item", List.of(base, value(suffix.value())));
        }
        if (suffix.type() != null) {
            return new UnresolvedCast(base, new TypeBuilder(text).castTarget(suffix.type()));
        }
        if (suffix.variantPath() != null) {
            return VariantPaths.build(base, suffix.variantPath(), text);
        }
        if (suffix.COLLATE() != null) {
            throw text.unsupported(suffix, "collations");
        }
        if (suffix.call() != null) {
            if (!(base instanceof UnresolvedAttribute schema)) {
                throw text.syntaxError(suffix, "Syntax error: only a schema's name can come before a function's");
            }
            return primaries.call(schema.parts(), Identifiers.lowerCase(suffix.word()), suffix.call(), suffix);
        }
        if (!(base instanceof UnresolvedAttribute qualifier)) {
            if (suffix.star() != null) {
                throw text.syntaxError(suffix, "Syntax error: a star can follow only the name of a table or a column");
            }
            return new UnresolvedMember(base, Identifiers.name(suffix.word()));
        }
        if (suffix.star() != null) {
            return PrimaryBuilder.star(qualifier.parts(), suffix.star());
        }
        return new UnresolvedAttribute(LogicalPlan.concat(qualifier.parts(), List.of(Identifiers.name(suffix.word()))));
    }

    List<Expression> arguments(List<ArgumentContext> contexts) {
        List<Expression> arguments = new ArrayList<>(contexts.size());
        for (ArgumentContext argument : contexts) {
            if (argument.ARROW() != null) {
                arguments.add(LambdaBuilder.build(argument, this, text));
                continue;
            }
            if (argument.DOUBLE_ARROW() != null) {
                arguments.add(namedArgument(argument));
                continue;
            }
            if (argument.AS() != null) {
                throw text.unsupported(argument, "AS in a function's argument");
            }
            if (argument.bareAlias() != null && argument.start.getType() == SinterParser.TABLE) {
                throw text.unsupported(argument, "a table as a function's argument");
            }
            if (argument.bareAlias() != null) {
                throw text.syntaxError(
                        argument.bareAlias(),
                        "Syntax error at '" + argument.bareAlias().getText() + "': expected an operator, ',' or ')'");
            }
            arguments.add(expression(argument.expression(0)));
        }
        return arguments;
    }

    private Expression namedArgument(ArgumentContext argument) {
        if (!(expression(argument.expression(0)) instanceof UnresolvedAttribute name)
                || name.parts().size() > 1) {
            throw text.syntaxError(argument.expression(0), "Syntax error: expected a parameter's name before =>");
        }
        return new NamedArgument(name.name(), expression(argument.expression(1))).at(text.origin(argument));
    }

    List<SortOrder> order(List<SortItemContext> items) {
        List<SortOrder> order = new ArrayList<>(items.size());
        for (SortItemContext item : items) {
            boolean ascending = item.DESC() == null;
            boolean nullsFirst = item.NULLS() == null ? ascending : item.FIRST() != null;
            order.add(new SortOrder(expression(item.expression()), ascending, nullsFirst));
        }
        return order;
    }

    WindowDefinition window(WindowContext context) {
        if (context.name() != null) {
            return WindowDefinition.named(Identifiers.name(context.name()));
        }
        return WindowDefinition.of(
                context.partitionBy() == null
                        ? List.of()
                        : expressions(context.partitionBy().expression()),
                context.windowOrder() == null
                        ? List.of()
                        : order(context.windowOrder().sortItem()),
                context.frame() == null ? null : frame(context.frame()));
    }

    private WindowDefinition.FrameSpec frame(FrameContext frame) {
        WindowDefinition.Bound end = frame.BETWEEN() == null
                ? new WindowDefinition.Bound(WindowDefinition.Direction.CURRENT_ROW, null)
                : bound(frame.frameBound(1));
        return new WindowDefinition.FrameSpec(frame.RANGE() != null, bound(frame.frameBound(0)), end);
    }

    private WindowDefinition.Bound bound(FrameBoundContext bound) {
        WindowDefinition.Direction direction = bound.CURRENT() != null
                ? WindowDefinition.Direction.CURRENT_ROW
                : bound.PRECEDING() != null
                        ? WindowDefinition.Direction.PRECEDING
                        : WindowDefinition.Direction.FOLLOWING;
        return new WindowDefinition.Bound(direction, bound.value() == null ? null : value(bound.value()));
    }
}
