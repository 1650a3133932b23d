package dev.sinter.planner;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.function.generator.GeneratorFunctions;
import dev.sinter.physical.ExpandExec;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Generate;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Sort;
import dev.sinter.types.AtomicType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Plans {@code stack}, and so UNPIVOT, without building its array: each row is repeated, and each column picks its value by the
 * number of the copy. The labels of an UNPIVOT then travel as codes.
 */
final class StackPlanner {
    /** A column tries the copies in turn. */
    private static final int MAX_COPIES = 32;

    private static final int FEW_ROWS = 1000;

    private StackPlanner() {}

    /** Whether the generator is a {@code stack} that is better planned here. */
    static boolean suits(Generate generate) {
        Expression rows = generate.collection();
        return ProvenRanges.calls(rows, GeneratorFunctions.class, "layOut")
                && copies(generate) <= MAX_COPIES
                && rows.deterministic()
                && !generate.outer()
                && generate.condition().equals(Literal.TRUE)
                && generate.generated().spreadsFields();
    }

    /** Steps repeat whole batches. That would undo a sort, and gains nothing on rows so few that a person reads them. */
    static boolean shouldKeepOrder(Planner planner, Generate generate) {
        LogicalPlan input = generate.child();
        while (input instanceof Project || input instanceof Filter || input instanceof Limit) {
            input = input.child(0);
        }
        return input instanceof Sort || planner.estimator().rows(generate.child()) < FEW_ROWS;
    }

    private static int copies(Generate generate) {
        return (Integer)
                ((Call) generate.collection()).implementation().prepared().get(0);
    }

    static Planned plan(Planner planner, Generate generate, Planned input, Set<Attribute> required) {
        Attribute copy = generate.generated().position();
        Planned copied = input.over(new ExpandExec(copies(generate), copy, input.plan()));
        Projection projection = copied.projection(generate.child().output(), required);
        Map<Attribute, Expression> columns = new HashMap<>(input.columns());
        if (required.contains(copy)) {
            columns.put(copy, projection.add(copy, copy.name()));
        }
        List<Expression> values = generate.collection().children();
        List<Attribute> parts = generate.generated().parts();
        for (int column = 0; column < parts.size(); column++) {
            Attribute part = parts.get(column);
            List<Expression> branches = new ArrayList<>();
            for (int row = 0; required.contains(part) && row < copies(generate); row++) {
                int index = row * parts.size() + column;
                boolean absent = index >= values.size() || values.get(index).type() == AtomicType.NULL;
                branches.add(Comparison.equal(copy, Literal.of(row)));
                branches.add(absent ? Literal.nullOf(part.type()) : planner.lower(values.get(index), input));
            }
            if (!branches.isEmpty()) {
                branches.remove(branches.size() - 2);
                Expression value = branches.size() == 1 ? branches.get(0) : new CaseWhen(branches);
                columns.put(part, projection.addCompact(CodedStrings.ofChoice(value), part));
            }
        }
        return new Planned(projection.build(), columns);
    }
}
