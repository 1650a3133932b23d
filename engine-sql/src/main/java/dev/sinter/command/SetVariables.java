package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.InlineTable;
import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedLimit;
import dev.sinter.analysis.unresolved.UnresolvedSort;
import dev.sinter.analysis.unresolved.With;
import dev.sinter.catalog.SessionVariable;
import dev.sinter.catalog.Variables;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.tree.Origin;
import dev.sinter.types.Field;
import java.util.ArrayList;
import java.util.List;

/**
 * SET VAR, and EXECUTE IMMEDIATE with INTO. Each variable takes a column of the query's one row, or NULL if it has none.
 * The query sees the values from before, and a failure changes none of them.
 */
public record SetVariables(List<VariableName> targets, LogicalPlan query) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        Variables declared = session.catalog().variables();
        List<SessionVariable> variables = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        for (VariableName target : targets) {
            SessionVariable variable = target.in(declared);
            variables.add(variable);
            fields.add(variable.field());
        }
        VariableName.checkDistinct(targets, "42701");
        Origin first = targets.get(0).origin();
        Origin place = new Origin(
                first.sql(),
                first.start(),
                targets.get(targets.size() - 1).origin().end());
        LogicalPlan analyzed = analyze(variables, session, cancellation);
        if (analyzed.output().size() != targets.size()) {
            throw new SinterException(
                            "42802",
                            "The variables number " + targets.size() + ", but their values "
                                    + analyzed.output().size())
                    .named("ASSIGNMENT_ARITY_MISMATCH")
                    .at(place);
        }
        List<Literal> values = SingleRow.readAs(fields, analyzed, place, session, cancellation);
        for (int i = 0; i < variables.size(); i++) {
            variables.set(i, variables.get(i).with(values.get(i)));
        }
        declared.put(variables, true);
        variables.forEach(variable -> CachedRows.forgetReadersOf(variable, session.catalog()));
        return Results.none();
    }

    /** DEFAULT is a keyword only where no column has that name. */
    private LogicalPlan analyze(List<SessionVariable> variables, Environment session, Cancellation cancellation) {
        try {
            return session.analyzer(cancellation).analyze(query);
        } catch (SinterException e) {
            if (!e.sqlState().equals("42703")) {
                throw e;
            }
            return session.analyzer(cancellation).analyze(withDefaults(query, variables));
        }
    }

    private static LogicalPlan withDefaults(LogicalPlan plan, List<SessionVariable> variables) {
        if (plan instanceof Select select) {
            return new Select(withDefaults(select.items(), variables), select.clauses(), select.child(0));
        }
        if (plan instanceof InlineTable table) {
            return new InlineTable(table.rows().stream()
                    .map(row -> withDefaults(row, variables))
                    .toList());
        }
        if (plan instanceof With || plan instanceof UnresolvedLimit || plan instanceof UnresolvedSort) {
            List<LogicalPlan> children = new ArrayList<>(plan.children());
            int last = children.size() - 1;
            children.set(last, withDefaults(children.get(last), variables));
            return plan.withChildren(children);
        }
        return plan;
    }

    private static List<Expression> withDefaults(List<Expression> values, List<SessionVariable> variables) {
        List<Expression> replaced = new ArrayList<>(values);
        for (int i = 0; i < Math.min(values.size(), variables.size()); i++) {
            if (values.get(i) instanceof UnresolvedAttribute name
                    && name.parts().size() == 1
                    && name.name().equalsIgnoreCase("default")) {
                replaced.set(i, variables.get(i).initial());
            }
        }
        return replaced;
    }
}
