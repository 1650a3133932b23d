package dev.sinter.planner;

import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.physical.exchange.SharedExec;
import dev.sinter.plan.Shared;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Plans a shared subplan once. Its other places get the same operators, under attributes of their own. */
final class SharedPlans {
    private record First(List<Attribute> logical, Planned planned) {}

    private final Planner planner;
    private final Map<Long, First> firsts = new HashMap<>();

    SharedPlans(Planner planner) {
        this.planner = planner;
    }

    Planned plan(Shared shared) {
        First first = firsts.get(shared.id());
        if (first == null) {
            Planned input = planner.plan(shared.child(), shared.outputSet()).keeping(shared.output());
            firsts.put(shared.id(), new First(shared.output(), input));
            return input.over(new SharedExec(shared.id(), input.plan()));
        }
        List<Attribute> output = new ArrayList<>();
        Map<Attribute, Expression> renamed = new HashMap<>();
        for (Attribute column : first.planned.plan().output()) {
            Attribute own = new Alias(column, column.name()).toAttribute();
            output.add(own);
            renamed.put(column, own);
        }
        Map<Attribute, Expression> columns = new HashMap<>();
        for (int i = 0; i < first.logical.size(); i++) {
            columns.put(
                    shared.output().get(i),
                    first.planned.column(first.logical.get(i)).substitute(renamed));
        }
        return new Planned(new SharedExec(shared.id(), output, first.planned.plan()), columns);
    }
}
