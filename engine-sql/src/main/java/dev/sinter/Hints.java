package dev.sinter;

import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.UnresolvedHints;
import dev.sinter.expression.Expression;
import dev.sinter.plan.Hint;
import dev.sinter.plan.Hinted;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import java.util.ArrayList;
import java.util.List;

/** Asks for a way to join or partition a Dataset's rows. */
final class Hints {

    private Hints() {}

    static DataFrame apply(DataFrame frame, Hint hint, Object[] parameters) {
        List<Expression> values = new ArrayList<>();
        for (Object parameter : parameters) {
            Column column = parameter instanceof Column given
                    ? given
                    : parameter instanceof String text ? Functions.col(text) : Functions.lit(parameter);
            values.add(frame.bind(column.operand()));
        }
        return frame.deriveByPosition(
                new UnresolvedHints(List.of(new UnresolvedHints.Written(hint, values)), frame.plan));
    }

    static DataFrame repartition(DataFrame frame, int partitions, Column[] keys) {
        int width = frame.plan.output().size();
        LogicalPlan keyed = frame.analyze(
                new Select(LogicalPlan.concat(frame.plan.output(), frame.items(List.of(keys))), frame.plan));
        List<Expression> values =
                List.copyOf(keyed.output().subList(width, keyed.output().size()));
        Hinted moved = new Hinted(Hint.REPARTITION, partitions, values, keyed);
        return frame.deriveByPosition(new Project(keyed.output().subList(0, width), moved));
    }
}
