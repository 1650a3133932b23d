package dev.sinter.parser;

import dev.sinter.command.Command;
import dev.sinter.command.DeclareVariables;
import dev.sinter.command.DropVariable;
import dev.sinter.command.SetVariables;
import dev.sinter.command.SingleRow;
import dev.sinter.command.VariableName;
import dev.sinter.expression.Literal;
import dev.sinter.parser.grammar.SinterParser.DeclareVariablesContext;
import dev.sinter.parser.grammar.SinterParser.DropVariableContext;
import dev.sinter.parser.grammar.SinterParser.SetVariablesContext;
import dev.sinter.parser.grammar.SinterParser.VariableNameContext;
import dev.sinter.parser.grammar.SinterParserBaseVisitor;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import java.util.ArrayList;
import java.util.List;

/** Builds the statements that declare, set and drop variables. */
final class VariableBuilder extends SinterParserBaseVisitor<Command> {
    private final SqlText text;
    private final QueryBuilder queries;

    VariableBuilder(SqlText text, QueryBuilder queries) {
        this.text = text;
        this.queries = queries;
    }

    @Override
    public Command visitDeclareVariables(DeclareVariablesContext context) {
        List<VariableName> names = names(text, context.variableName());
        List<String> first = names.get(0).parts();
        Field declared = context.type() == null
                ? null
                : new TypeBuilder(text).column(first.get(first.size() - 1), context.type(), true);
        return new DeclareVariables(
                names,
                declared,
                context.variableDefault() == null
                        ? Literal.nullOf(AtomicType.NULL)
                        : queries.expressions()
                                .expression(context.variableDefault().expression()),
                context.REPLACE() != null);
    }

    @Override
    public Command visitSetVariables(SetVariablesContext context) {
        return new SetVariables(
                names(text, context.variableName()),
                context.query() != null
                        ? queries.query(context.query())
                        : SingleRow.of(queries.expressions().expressions(context.expression())));
    }

    @Override
    public Command visitDropVariable(DropVariableContext context) {
        return new DropVariable(names(text, List.of(context.variableName())).get(0), context.IF() != null);
    }

    static List<VariableName> names(SqlText text, List<VariableNameContext> written) {
        List<VariableName> names = new ArrayList<>();
        for (VariableNameContext name : written) {
            names.add(new VariableName(Identifiers.names(name.word()), text.origin(name)));
        }
        return names;
    }
}
