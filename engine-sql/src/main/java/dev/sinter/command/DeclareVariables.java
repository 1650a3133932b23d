package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.catalog.SessionVariable;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.tree.Origin;
import dev.sinter.types.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** DECLARE. The variables share one type and one first value, whose own type they take if none is {@code declared}. */
public record DeclareVariables(
        List<VariableName> names, @Nullable Field declared, Expression initial, boolean replace) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        VariableName.checkDistinct(names, "42734");
        Origin place = names.get(0).origin();
        if (SingleRow.hasSubquery(initial)) {
            throw new SinterException("42623", "A variable's default cannot have a subquery: assign it with SET VAR")
                    .at(place);
        }
        LogicalPlan query = session.analyzer(cancellation).analyze(SingleRow.of(List.of(initial)));
        if (query.output().size() != 1) {
            throw new SinterException("42623", "A variable's default must be one value").at(place);
        }
        Field first = declared != null
                ? declared
                : new Field(names.get(0).simpleName(), query.output().get(0).type());
        Literal value = SingleRow.readAs(List.of(first), query, place, session, cancellation)
                .get(0);
        List<SessionVariable> variables = new ArrayList<>();
        for (VariableName name : names) {
            variables.add(new SessionVariable(
                    new Field(name.simpleName(), first.type(), true, first.limit()), initial, value));
        }
        try {
            session.catalog().variables().put(variables, replace);
        } catch (SinterException e) {
            throw e.at(place);
        }
        variables.forEach(variable -> CachedRows.forgetReadersOf(variable, session.catalog()));
        return Results.none();
    }
}
