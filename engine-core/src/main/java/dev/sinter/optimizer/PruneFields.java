package dev.sinter.optimizer;

import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.NamedExpression;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Generate;
import dev.sinter.plan.Hinted;
import dev.sinter.plan.Join;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Scan;
import dev.sinter.plan.Sort;
import dev.sinter.plan.Union;
import dev.sinter.plan.Window;
import dev.sinter.rule.Rule;
import dev.sinter.table.FieldSelection;
import dev.sinter.table.TableSource;
import dev.sinter.types.Layout;
import dev.sinter.types.MapType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tells scans which fields of structs are read. No type changes: a scan may leave the other fields NULL. So
 * they cost nothing, and one that cannot be read fails only the queries that ask for it.
 *
 * <pre>
 * Project [s.a, t[0].b]      =>  Project [s.a, t[0].b]
 *   Scan [s, t]                    Scan [s, t], only s.a and t.b
 * </pre>
 */
final class PruneFields implements Rule<LogicalPlan> {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        if (!scansNestedColumns(plan)) {
            return plan;
        }
        Uses uses = new Uses();
        uses.wholly(plan.output());
        uses.visit(plan);
        // Scans of one snapshot go on sharing a source, or equal subplans would no longer be reused.
        Map<TableSource, TableSource> pruned = new HashMap<>();
        uses.bySource.forEach((source, columns) -> pruned.put(source, source.withFields(columns)));
        return replaceSources(plan, pruned);
    }

    private static boolean scansNestedColumns(LogicalPlan plan) {
        if (plan instanceof Scan scan) {
            for (Attribute column : scan.output()) {
                if (isNested(column)) {
                    return true;
                }
            }
        }
        for (LogicalPlan child : plan.children()) {
            if (scansNestedColumns(child)) {
                return true;
            }
        }
        return false;
    }

    private static LogicalPlan replaceSources(LogicalPlan plan, Map<TableSource, TableSource> pruned) {
        if (plan instanceof Scan scan) {
            TableSource source = pruned.getOrDefault(scan.source(), scan.source());
            return source.equals(scan.source())
                    ? scan
                    : new Scan(scan.name(), source, scan.ordinals(), scan.output()).at(scan.origin());
        }
        return plan.mapChildren(child -> replaceSources(child, pruned));
    }

    private static boolean isNested(Expression value) {
        return value.type().layout() == Layout.NESTED;
    }

    /** What is read of each nested column, gathered from the root down. What it cannot see through is read whole. */
    private static final class Uses {
        final Map<TableSource, Map<Integer, FieldSelection>> bySource = new HashMap<>();
        private final Map<Attribute, FieldSelection> byColumn = new HashMap<>();

        void visit(LogicalPlan plan) {
            if (plan instanceof Scan scan) {
                Map<Integer, FieldSelection> columns = bySource.computeIfAbsent(scan.source(), key -> new HashMap<>());
                for (int i = 0; i < scan.output().size(); i++) {
                    if (isNested(scan.output().get(i))) {
                        columns.merge(scan.ordinals().get(i), of(scan.output().get(i)), FieldSelection::union);
                    }
                }
            } else if (plan instanceof Project project && project.role() == Project.Role.PLAIN) {
                for (NamedExpression column : project.columns()) {
                    use(column, of(column.toAttribute()));
                }
            } else if (plan instanceof Generate generate) {
                use(generate.condition(), FieldSelection.ALL);
                use(generate.collection(), ofElements(generate));
            } else if (plan instanceof Union) {
                for (LogicalPlan input : plan.children()) {
                    for (int i = 0; i < input.output().size(); i++) {
                        use(input.output().get(i), of(plan.output().get(i)));
                    }
                }
            } else {
                wholly(plan.expressions());
                if (!readsOnlyItsExpressions(plan)) {
                    plan.children().forEach(input -> wholly(input.output()));
                }
            }
            plan.children().forEach(this::visit);
        }

        private static boolean readsOnlyItsExpressions(LogicalPlan plan) {
            return plan instanceof Filter
                    || plan instanceof Join
                    || plan instanceof Sort
                    || plan instanceof Limit
                    || plan instanceof Hinted
                    || plan instanceof Window
                    || plan instanceof Aggregate;
        }

        private FieldSelection ofElements(Generate generate) {
            List<Attribute> parts = generate.generated().parts();
            if (!generate.generated().spreadsFields()) {
                return of(parts.get(generate.collection().type() instanceof MapType ? 1 : 0));
            }
            return FieldSelection.ALL;
        }

        void wholly(List<? extends Expression> values) {
            for (Expression value : values) {
                use(value, FieldSelection.ALL);
            }
        }

        private FieldSelection of(Attribute column) {
            return isNested(column) ? byColumn.getOrDefault(column, FieldSelection.NONE) : FieldSelection.ALL;
        }

        private void use(Expression value, FieldSelection wanted) {
            List<Expression> inputs = value.children();
            if (value instanceof Attribute column) {
                byColumn.merge(column, wanted, FieldSelection::union);
            } else if (value instanceof Alias) {
                use(value.child(0), wanted);
            } else if (value instanceof IsNull || value instanceof IsNotNull) {
                use(value.child(0), FieldSelection.NONE);
            } else if (value instanceof Call call && call.function().field() >= 0) {
                use(value.child(0), FieldSelection.of(call.function().field(), wanted));
            } else if (value instanceof Call call && call.implementation().picksElement()) {
                use(value.child(0), wanted);
                wholly(inputs.subList(1, inputs.size()));
            } else {
                wholly(inputs);
            }
        }
    }
}
