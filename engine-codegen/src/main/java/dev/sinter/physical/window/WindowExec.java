package dev.sinter.physical.window;

import dev.sinter.aggregate.Accumulator;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Facts;
import dev.sinter.expression.SortOrder;
import dev.sinter.expression.WindowFunction;
import dev.sinter.physical.Partitioning;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.runtime.window.WindowEvaluation;
import dev.sinter.runtime.window.WindowTerm;
import dev.sinter.vector.BatchIterator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Adds the columns of some window terms to each row. */
public final class WindowExec extends PhysicalPlan {
    private final List<WindowTerm> terms;
    private final List<Attribute> partitionKeys;
    private final List<SortOrder> order;
    private final List<String> functions;

    /** The keys are columns of the child. {@code functions} names the calls that the terms serve, for plans. */
    public WindowExec(
            List<WindowTerm> terms,
            List<Attribute> partitionKeys,
            List<SortOrder> order,
            List<String> functions,
            PhysicalPlan child) {
        super(List.of(child), outputOf(terms, child), factsOf(terms, child.facts()));
        this.terms = List.copyOf(terms);
        this.partitionKeys = List.copyOf(partitionKeys);
        this.order = List.copyOf(order);
        this.functions = List.copyOf(functions);
    }

    private static List<Attribute> outputOf(List<WindowTerm> terms, PhysicalPlan child) {
        List<Attribute> output = new ArrayList<>(child.output());
        for (WindowTerm term : terms) {
            output.addAll(term.columns());
        }
        return output;
    }

    private static Facts factsOf(List<WindowTerm> terms, Facts input) {
        Map<Attribute, Domain> added = new HashMap<>();
        for (WindowTerm term : terms) {
            if (term instanceof WindowTerm.Ranking ranking) {
                int max = ranking.kind() == WindowFunction.Kind.NTILE ? ranking.parts() : Integer.MAX_VALUE;
                boolean fraction = ranking.column().type().isFloating();
                added.put(ranking.column(), fraction ? Domain.ANY.withNullable(false) : new Domain(1, max, false));
            } else if (term instanceof WindowTerm.Shift shift) {
                added.put(shift.column(), input.of(shift.source()).withNullable(true));
            } else if (term instanceof WindowTerm.Nth nth) {
                added.put(nth.column(), input.of(nth.source()).withNullable(true));
            } else if (term instanceof WindowTerm.Framed framed) {
                for (Accumulator.Slot slot : framed.accumulator().slots()) {
                    added.put(slot.current(), slot.domain());
                }
            }
        }
        return input.and(new Facts(added));
    }

    @Override
    public BatchIterator batches(WorkerContext worker) {
        return new WindowEvaluation(terms, partitionKeys, order, child(0))
                .over(worker.batches(child(0)), worker.query(this));
    }

    @Override
    public Partitioning requiredPartitioning() {
        return Partitioning.clusteredBy(partitionKeys);
    }

    /** The partition keys only have to bring equal rows together, so they are taken as the input has them. */
    @Override
    public List<SortOrder> requiredOrdering() {
        List<SortOrder> required = new ArrayList<>();
        Set<Attribute> missing = new LinkedHashSet<>(partitionKeys);
        for (SortOrder given : child(0).outputOrdering()) {
            if (!missing.remove(given.key())) {
                break;
            }
            required.add(given);
        }
        for (Attribute key : missing) {
            required.add(new SortOrder(key, true));
        }
        required.addAll(order);
        return required;
    }

    @Override
    public Partitioning outputPartitioning() {
        return child(0).outputPartitioning();
    }

    @Override
    public List<SortOrder> outputOrdering() {
        return child(0).outputOrdering();
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new WindowExec(terms, partitionKeys, order, functions, children.get(0));
    }

    @Override
    public String describe() {
        return "Window " + functions + ", " + partitionKeys + ", " + order;
    }
}
