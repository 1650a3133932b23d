package dev.sinter.analysis;

import dev.sinter.catalog.EntryName;
import dev.sinter.expression.Attribute;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Renaming;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The analyzed plans, such as DataFrames, inside one statement. One that overlaps an earlier one gets new ids. */
final class AnalyzedInputs {
    private final List<LogicalPlan> unindexed = new ArrayList<>();
    private final Set<Attribute> produced = new HashSet<>();
    private final Map<Attribute, Attribute> originals = new HashMap<>();
    private Map<EntryName, RoutineBody> routineBodies = new HashMap<>();

    private @Nullable EntryName defined;

    /** A view has inputs of its own, but shares the bodies of functions. */
    AnalyzedInputs insideView() {
        AnalyzedInputs inner = new AnalyzedInputs();
        inner.routineBodies = routineBodies;
        inner.defined = defined;
        return inner;
    }

    /** Notes that the statement checks a view or function which is about to be made. */
    void willDefine(EntryName name) {
        defined = name;
    }

    boolean defines(EntryName name) {
        return name.equals(defined);
    }

    /** The functions written in SQL that the statement has called so far. */
    Map<EntryName, RoutineBody> routineBodies() {
        return routineBodies;
    }

    /** The plan, with new ids for the attributes that the statement already produces. */
    LogicalPlan admit(LogicalPlan plan) {
        // Most statements have one input, which then need not be walked.
        for (LogicalPlan earlier : unindexed) {
            produced.addAll(Renaming.produced(earlier));
        }
        unindexed.clear();
        LogicalPlan copy = produced.isEmpty() ? plan : Renaming.withNewIds(plan, produced::contains);
        for (int i = 0; i < plan.output().size(); i++) {
            if (!copy.output().get(i).equals(plan.output().get(i))) {
                originals.put(copy.output().get(i), plan.output().get(i));
            }
        }
        unindexed.add(copy);
        return copy;
    }

    /** The attribute by which the caller knows a column. */
    Attribute originalOf(Attribute column) {
        return originals.getOrDefault(column, column);
    }

    boolean hasCopies() {
        return !originals.isEmpty();
    }
}
