package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.SubqueryAlias;
import dev.sinter.analysis.unresolved.UnresolvedJoin;
import dev.sinter.analysis.unresolved.UnresolvedTableFunction;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.parser.grammar.SinterParser.ArgumentContext;
import dev.sinter.parser.grammar.SinterParser.LateralViewContext;
import dev.sinter.parser.grammar.SinterParser.OrdinalityContext;
import dev.sinter.parser.grammar.SinterParser.QualifiedNameContext;
import dev.sinter.parser.grammar.SinterParser.RelationPrimaryContext;
import dev.sinter.parser.grammar.SinterParser.TableArgumentsContext;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.text.Names;
import java.util.ArrayList;
import java.util.List;

/** Builds the calls in FROM, and LATERAL VIEW. */
final class TableFunctionBuilder {
    private final SqlText text;
    private final ExpressionBuilder expressions;

    TableFunctionBuilder(SqlText text, ExpressionBuilder expressions) {
        this.text = text;
        this.expressions = expressions;
    }

    /** UNNEST is a keyword, and so not meant by a quoted name. */
    LogicalPlan relation(RelationPrimaryContext context) {
        boolean lateral = context.LATERAL() != null;
        OrdinalityContext ordinality = context.ordinality();
        if (!context.qualifiedName().getText().equalsIgnoreCase("UNNEST")) {
            if (ordinality != null) {
                throw text.syntaxError(ordinality, "Syntax error: only UNNEST takes WITH ORDINALITY");
            }
            return call(context.qualifiedName(), context.tableArguments(), lateral);
        }
        if (ordinality != null) {
            text.expect(ordinality.stop, "ORDINALITY");
        }
        List<Expression> arrays = expressions.arguments(context.tableArguments().argument());
        if (arrays.isEmpty()) {
            throw text.syntaxError(context, "Syntax error: UNNEST takes one or more arrays");
        }
        return new UnresolvedTableFunction("inline", List.of(Unnest.rows(arrays, ordinality != null)), lateral)
                .at(text.origin(context));
    }

    private LogicalPlan call(QualifiedNameContext name, TableArgumentsContext arguments, boolean lateral) {
        List<String> parts = Identifiers.parts(name);
        String last = parts.get(parts.size() - 1);
        boolean builtIn = parts.size() > 1 && FunctionRegistry.isBuiltIn(parts.subList(0, parts.size() - 1), last);
        String function = builtIn ? last : String.join(".", parts);
        return new UnresolvedTableFunction(function, arguments(function, arguments.argument()), lateral)
                .at(text.origin(name.start, arguments.stop));
    }

    /** A lateral view is a lateral join without a condition. */
    LogicalPlan lateralView(LogicalPlan input, LateralViewContext view) {
        List<String> columns = new ArrayList<>();
        if (view.firstColumn != null) {
            columns.add(Identifiers.name(view.firstColumn));
        }
        columns.addAll(Identifiers.names(view.word()));
        LogicalPlan generator = new SubqueryAlias(
                view.table == null ? SubqueryAlias.ANONYMOUS : Identifiers.name(view.table),
                columns,
                call(view.qualifiedName(), view.tableArguments(), true));
        JoinType type = view.OUTER() == null ? JoinType.INNER : JoinType.LEFT_OUTER;
        return new UnresolvedJoin(type, input, generator, Literal.TRUE).at(text.origin(view));
    }

    /** Only the functions of one parameter have a name for it. */
    private List<Expression> arguments(String function, List<ArgumentContext> written) {
        String parameter = switch (Names.key(function)) {
            case "explode", "explode_outer", "posexplode", "posexplode_outer" -> "collection";
            case "inline", "inline_outer", "variant_explode", "variant_explode_outer" -> "input";
            default -> null;
        };
        if (parameter == null || written.size() != 1 || written.get(0).DOUBLE_ARROW() == null) {
            return expressions.arguments(written);
        }
        ArgumentContext argument = written.get(0);
        String name = argument.expression(0).getText().replace("`", "");
        if (!name.equalsIgnoreCase(parameter)) {
            throw new SinterException(
                            "4274K", "The parameter of " + function + " is " + parameter + ", not " + Names.quote(name))
                    .at(text.origin(argument));
        }
        return List.of(expressions.expression(argument.expression(1)));
    }
}
