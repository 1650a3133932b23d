package dev.sinter.analysis;

import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.plan.Filter;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Stacks the operators above a query's input or aggregate. An item that another expression reads is computed once, in a
 * projection below that expression; the others wait for the last one.
 */
final class ProjectionStack {
    private final Map<Attribute, NamedExpression> pending = new LinkedHashMap<>();
    private final List<Generation> generations;
    private LogicalPlan plan;

    ProjectionStack(LogicalPlan input, List<NamedExpression> items, List<Generation> generations) {
        this.plan = input;
        this.generations = new ArrayList<>(generations);
        for (NamedExpression item : items) {
            if (item instanceof Alias) {
                pending.put(item.toAttribute(), item);
            }
        }
    }

    /** Keeps the rows for which a condition is true, before any window sees them. */
    void having(Expression condition) {
        for (Attribute column : condition.references()) {
            requireNoWindow(column, new HashSet<>());
        }
        computeReadBy(List.of(condition));
        plan = new Filter(condition, plan);
    }

    /** Keeps the rows for which a condition is true, after every window has seen them all. */
    void qualify(Expression condition) {
        computeWindows();
        computeReadBy(List.of(condition));
        WindowExtraction windows = new WindowExtraction();
        Expression extracted = windows.extract(condition);
        plan = new Filter(extracted, windows.addTo(plan));
    }

    /** Adds the generators that nothing has read yet. */
    void generate() {
        while (!generations.isEmpty()) {
            generate(generations.remove(0));
        }
    }

    void generateAfterWindows() {
        if (!generations.isEmpty()) {
            computeWindows();
            generate();
        }
    }

    private void generate(Generation generation) {
        computeReadBy(List.of(generation.generator()));
        WindowExtraction windows = new WindowExtraction();
        Generation extracted = generation.mapCollection(windows::extract);
        plan = extracted.over(windows.addTo(plan));
    }

    private void computeWindows() {
        List<NamedExpression> windowed = new ArrayList<>(pending.values());
        windowed.removeIf(item -> !Placement.hasWindow(item));
        compute(windowed);
    }

    /** The plan that gives these items, columns of the input and further aliases, each once. */
    LogicalPlan finish(List<NamedExpression> columns) {
        List<Expression> values = new ArrayList<>();
        for (NamedExpression column : columns) {
            if (column instanceof Alias) {
                values.add(column.unaliased());
            }
        }
        computeReadBy(values);
        Map<Attribute, NamedExpression> unique = new LinkedHashMap<>();
        for (NamedExpression column : columns) {
            Attribute attribute = column.toAttribute();
            unique.putIfAbsent(attribute, plan.outputSet().contains(attribute) ? attribute : column);
        }
        List<NamedExpression> projected = List.copyOf(unique.values());
        return projected.equals(plan.output()) ? plan : project(projected);
    }

    private void requireNoWindow(Attribute column, Set<Attribute> seen) {
        NamedExpression item = pending.get(column);
        if (item != null && seen.add(column)) {
            Placement.requireNoWindow(item, "HAVING");
            for (Attribute read : item.references()) {
                requireNoWindow(read, seen);
            }
        }
    }

    private void computeReadBy(List<? extends Expression> readers) {
        Set<Attribute> read = new LinkedHashSet<>();
        for (Expression reader : readers) {
            reader.addReferences(read);
        }
        for (Generation generation : List.copyOf(generations)) {
            if (!Collections.disjoint(generation.visible(), read) && generations.remove(generation)) {
                generate(generation);
            }
        }
        List<NamedExpression> items = new ArrayList<>();
        for (Attribute column : read) {
            NamedExpression item = pending.get(column);
            if (item != null) {
                items.add(item);
            }
        }
        compute(items);
    }

    private void compute(List<NamedExpression> items) {
        if (items.isEmpty()) {
            return;
        }
        computeReadBy(items);
        List<NamedExpression> columns = new ArrayList<>(plan.output());
        for (NamedExpression item : items) {
            if (pending.remove(item.toAttribute()) != null) {
                columns.add(item);
            }
        }
        plan = project(columns);
    }

    private LogicalPlan project(List<NamedExpression> columns) {
        WindowExtraction windows = new WindowExtraction();
        List<NamedExpression> extracted = NamedExpression.mapColumns(columns, windows::extract);
        return new Project(extracted, windows.addTo(plan));
    }
}
