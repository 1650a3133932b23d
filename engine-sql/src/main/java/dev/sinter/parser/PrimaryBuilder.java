package dev.sinter.parser;

import dev.sinter.analysis.unresolved.BoundParameter;
import dev.sinter.analysis.unresolved.DoubleQuoted;
import dev.sinter.analysis.unresolved.NamedArgument;
import dev.sinter.analysis.unresolved.Star;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedCast;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.analysis.unresolved.UnresolvedWindow;
import dev.sinter.expression.Alias;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Exists;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.OrderingKey;
import dev.sinter.expression.ScalarSubquery;
import dev.sinter.expression.SortOrder;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.parser.grammar.SinterParser.AllColumnsContext;
import dev.sinter.parser.grammar.SinterParser.ArgumentContext;
import dev.sinter.parser.grammar.SinterParser.CallContext;
import dev.sinter.parser.grammar.SinterParser.CaseWhenContext;
import dev.sinter.parser.grammar.SinterParser.CastContext;
import dev.sinter.parser.grammar.SinterParser.ConstantContext;
import dev.sinter.parser.grammar.SinterParser.ExistsContext;
import dev.sinter.parser.grammar.SinterParser.ExtractContext;
import dev.sinter.parser.grammar.SinterParser.IntervalContext;
import dev.sinter.parser.grammar.SinterParser.KeywordColumnContext;
import dev.sinter.parser.grammar.SinterParser.NamedContext;
import dev.sinter.parser.grammar.SinterParser.NullTreatmentContext;
import dev.sinter.parser.grammar.SinterParser.NumberContext;
import dev.sinter.parser.grammar.SinterParser.OverlayContext;
import dev.sinter.parser.grammar.SinterParser.ParameterContext;
import dev.sinter.parser.grammar.SinterParser.ParenthesizedContext;
import dev.sinter.parser.grammar.SinterParser.PositionContext;
import dev.sinter.parser.grammar.SinterParser.QualifiedNameContext;
import dev.sinter.parser.grammar.SinterParser.RowFieldContext;
import dev.sinter.parser.grammar.SinterParser.ScalarSubqueryContext;
import dev.sinter.parser.grammar.SinterParser.StarContext;
import dev.sinter.parser.grammar.SinterParser.StringContext;
import dev.sinter.parser.grammar.SinterParser.SubstringContext;
import dev.sinter.parser.grammar.SinterParser.TrimContext;
import dev.sinter.parser.grammar.SinterParser.ValueContext;
import dev.sinter.parser.grammar.SinterParser.WhenClauseContext;
import dev.sinter.parser.grammar.SinterParserBaseVisitor;
import dev.sinter.types.AtomicType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Builds the expressions that need no operator: names, literals, calls, subqueries and the keyword forms. */
final class PrimaryBuilder extends SinterParserBaseVisitor<Expression> {
    /** The functions that leave NULLs out by default, and for which RESPECT NULLS is a last argument of false. */
    private static final Set<String> SKIP_NULLS = Set.of("collect_list", "array_agg", "collect_set");

    private final SqlText text;
    private final LiteralBuilder literals;
    private final ExpressionBuilder expressions;
    private final QueryBuilder queries;
    private final boolean followsSession;

    PrimaryBuilder(
            SqlText text,
            LiteralBuilder literals,
            ExpressionBuilder expressions,
            QueryBuilder queries,
            boolean followsSession) {
        this.followsSession = followsSession;
        this.text = text;
        this.literals = literals;
        this.expressions = expressions;
        this.queries = queries;
    }

    @Override
    public Expression visitNamed(NamedContext context) {
        if (context.STRING() != null) {
            return literals.typed(context);
        }
        return context.call() == null
                ? new UnresolvedAttribute(List.of(Identifiers.name(context)))
                : call(List.of(), Identifiers.lowerCase(context), context.call(), context);
    }

    /** A qualified name keeps its dots, and so is no built-in function's, unless its qualifier says that it is. */
    Expression call(List<String> qualifier, String simpleName, CallContext call, ParserRuleContext context) {
        boolean builtIn = !qualifier.isEmpty() && FunctionRegistry.isBuiltIn(qualifier, simpleName);
        String name = qualifier.isEmpty() || builtIn ? simpleName : String.join(".", qualifier) + "." + simpleName;
        List<Expression> arguments =
                name.equals("struct") ? fields(call.argument()) : expressions.arguments(call.argument());
        if (arguments.size() == 3 && UnitCalls.takesUnit(name)) {
            arguments = UnitCalls.arguments(name, arguments);
            name = UnitCalls.function(name);
        }
        arguments = new ArrayList<>(arguments);
        if (SKIP_NULLS.contains(name) && (respectsNulls(call.inner) || respectsNulls(call.outer))) {
            arguments.add(Literal.FALSE);
        }
        if (call.WITHIN() != null) {
            for (SortOrder key : expressions.order(call.orderBy().sortItem())) {
                arguments.add(new OrderingKey(key));
            }
        }
        if (NamedArgument.isAmong(arguments)) {
            arguments = ParameterNames.arrange(name, arguments);
        }
        UnresolvedFunction written = new UnresolvedFunction(
                name,
                name.equals("ltrim") || name.equals("rtrim") ? sourceFirst(arguments) : arguments,
                call.quantifier() != null && call.quantifier().DISTINCT() != null,
                expressions.optional(call.filter),
                ignoresNulls(call.inner) || ignoresNulls(call.outer));
        Expression function = builtIn ? written : written.byName();
        return call.OVER() == null
                ? function
                : new UnresolvedWindow(function.at(text.origin(context)), expressions.window(call.window()));
    }

    private List<Expression> fields(List<ArgumentContext> arguments) {
        List<Expression> fields = new ArrayList<>();
        for (ArgumentContext argument : arguments) {
            ParserRuleContext name = argument.AS() != null ? argument.word() : argument.bareAlias();
            fields.add(
                    name == null
                            ? expressions.arguments(List.of(argument)).get(0)
                            : new Alias(expressions.expression(argument.expression(0)), Identifiers.name(name)));
        }
        return fields;
    }

    private static boolean respectsNulls(@Nullable NullTreatmentContext treatment) {
        return treatment != null && treatment.IGNORE() == null;
    }

    private static boolean ignoresNulls(@Nullable NullTreatmentContext treatment) {
        return treatment != null && treatment.IGNORE() != null;
    }

    @Override
    public Expression visitKeywordColumn(KeywordColumnContext context) {
        return new UnresolvedAttribute(List.of(Identifiers.name(context)));
    }

    @Override
    public Expression visitNumber(NumberContext context) {
        return literals.number(context, false);
    }

    @Override
    public Expression visitString(StringContext context) {
        String value = StringLiterals.read(context.STRING());
        return context.STRING().size() == 1 && context.start.getText().startsWith("\"")
                ? new DoubleQuoted(value, followsSession)
                : Literal.of(value);
    }

    @Override
    public Expression visitConstant(ConstantContext context) {
        return context.NULL() != null ? Literal.nullOf(AtomicType.NULL) : Literal.of(context.TRUE() != null);
    }

    @Override
    public Expression visitInterval(IntervalContext context) {
        return literals.interval(context);
    }

    @Override
    public Expression visitAllColumns(AllColumnsContext context) {
        return star(List.of(), context.star());
    }

    static Star star(List<String> qualifier, StarContext context) {
        List<List<String>> except = new ArrayList<>();
        for (QualifiedNameContext column : context.qualifiedName()) {
            except.add(Identifiers.parts(column));
        }
        return new Star(qualifier, except);
    }

    @Override
    public Expression visitScalarSubquery(ScalarSubqueryContext context) {
        return new ScalarSubquery(queries.query(context.query()));
    }

    @Override
    public Expression visitParenthesized(ParenthesizedContext context) {
        RowFieldContext first = context.rowField(0);
        List<Expression> row = expressions.row(context);
        if (row != null) {
            return new UnresolvedFunction("struct", row);
        }
        if (first.AS() != null) {
            throw text.syntaxError(first, "Syntax error: a row of one field is written struct(value AS name)");
        }
        return expressions.expression(first.expression());
    }

    @Override
    public Expression visitExists(ExistsContext context) {
        return context.query() != null
                ? new Exists(queries.query(context.query()))
                : new UnresolvedFunction("exists", expressions.arguments(context.argument()));
    }

    @Override
    public Expression visitCaseWhen(CaseWhenContext context) {
        Expression subject = expressions.optional(context.subject);
        List<Expression> parts = new ArrayList<>();
        for (WhenClauseContext branch : context.whenClause()) {
            Expression when = expressions.expression(branch.expression(0));
            parts.add(subject == null ? when : Comparison.equal(subject, when).at(when.origin()));
            parts.add(expressions.expression(branch.expression(1)));
        }
        parts.add(context.ELSE() == null ? Literal.nullOf(AtomicType.NULL) : expressions.expression(context.otherwise));
        return new CaseWhen(parts);
    }

    @Override
    public Expression visitCast(CastContext context) {
        return new UnresolvedCast(
                expressions.expression(context.expression()),
                new TypeBuilder(text).castTarget(context.type()),
                context.TRY_CAST() != null);
    }

    @Override
    public Expression visitExtract(ExtractContext context) {
        String field = context.word() != null
                ? Identifiers.name(context.word())
                : StringLiterals.read(context.STRING().getSymbol());
        return new UnresolvedFunction(
                "extract", List.of(Literal.of(field), expressions.expression(context.expression())));
    }

    @Override
    public Expression visitSubstring(SubstringContext context) {
        String name = context.FROM() == null ? Identifiers.lowerCase(context) : "substring";
        return new UnresolvedFunction(name, expressions.expressions(context.expression()));
    }

    @Override
    public Expression visitOverlay(OverlayContext context) {
        return new UnresolvedFunction("overlay", expressions.expressions(context.expression()));
    }

    @Override
    public Expression visitPosition(PositionContext context) {
        List<Expression> arguments = new ArrayList<>();
        for (ValueContext argument : context.value()) {
            arguments.add(expressions.value(argument));
        }
        return new UnresolvedFunction(context.IN() == null ? "position" : "locate", arguments);
    }

    @Override
    public Expression visitTrim(TrimContext context) {
        if (context.FROM() == null && (context.side != null || context.first == null)) {
            throw text.syntaxError(
                    context, "Syntax error: expected TRIM(string) or TRIM([side] [characters] FROM string)");
        }
        String function = context.LEADING() != null ? "ltrim" : context.TRAILING() != null ? "rtrim" : "trim";
        return new UnresolvedFunction(function, sourceFirst(expressions.expressions(context.expression())));
    }

    /** In all of Spark's SQL forms the characters to trim come first, while the functions take the string first. */
    private static List<Expression> sourceFirst(List<Expression> arguments) {
        return arguments.size() == 2 ? List.of(arguments.get(1), arguments.get(0)) : arguments;
    }

    @Override
    public Expression visitParameter(ParameterContext context) {
        return new BoundParameter(text.valueOf(context));
    }
}
