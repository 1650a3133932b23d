package dev.sinter.optimizer;

import dev.sinter.encoding.Construction;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.plan.Filter;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.rule.BottomUpRule;
import dev.sinter.rule.NodeKinds;
import dev.sinter.types.ObjectType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Hands an object straight to the next lambda, instead of taking it apart and making it again. Filters and renamings
 * between the two are moved onto the object.
 *
 * <pre>
 * MapElements g(o2)
 *   DeserializeToObject [new T(a, b) AS o2]        MapElements g(o1)
 *     Filter a > 0                            =>     Filter o1.a > 0
 *       SerializeFromObject [o1.a, o1.b]
 * </pre>
 */
public final class EliminateSerialization extends BottomUpRule<LogicalPlan> {
    public EliminateSerialization() {
        super(NodeKinds.OBJECTS);
    }

    @Override
    protected LogicalPlan rewrite(LogicalPlan plan) {
        if (plan instanceof Filter && readsObject(plan)) {
            return Objects.requireNonNullElse(lifted(plan), plan);
        }
        if (!(plan instanceof Project project) || project.role() == Project.Role.PLAIN || repeatsColumn(plan)) {
            return plan;
        }
        Project source = project.role() == Project.Role.SERIALIZE ? null : lifted(project.child());
        if (source == null) {
            return plan;
        }
        List<NamedExpression> columns = inline(project, source);
        if (project.role() == Project.Role.MAP) {
            return new Project(columns, source.child(), Project.Role.MAP);
        }
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).unaliased() instanceof Call call && call.function() instanceof Construction made) {
                Expression object = made.original(call.children());
                if (object == null) {
                    return plan;
                }
                columns.set(i, columns.get(i).toAttribute().defineAs(object));
            }
        }
        return new Project(columns, source.child(), Project.Role.SERIALIZE);
    }

    /** The same rows from a plan that has the serialization on top, or null if there is none that can be put there. */
    private static @Nullable Project lifted(LogicalPlan plan) {
        if (plan instanceof Project project && project.role() != Project.Role.PLAIN) {
            return project.role() == Project.Role.SERIALIZE ? project : null;
        }
        boolean movable = plan instanceof Filter
                ? plan.subqueries().isEmpty()
                : plan instanceof Project project && onlyRenames(project) && !repeatsColumn(plan);
        Project source = movable ? lifted(plan.child(0)) : null;
        if (source == null) {
            return null;
        }
        if (plan instanceof Project project) {
            return new Project(inline(project, source), source.child(), Project.Role.SERIALIZE);
        }
        Map<Attribute, Expression> definitions = source.definitions();
        LogicalPlan moved = plan.mapExpressions(expression -> expression.substitute(definitions))
                .withChildren(List.of(source.child()));
        return new Project(source.columns(), moved, Project.Role.SERIALIZE);
    }

    private static boolean readsObject(LogicalPlan filter) {
        if (!(filter.child(0) instanceof Project below && below.role() == Project.Role.SERIALIZE)) {
            return false;
        }
        for (Attribute column : filter.references()) {
            if (column.type() instanceof ObjectType) {
                return true;
            }
        }
        return false;
    }

    private static boolean repeatsColumn(LogicalPlan plan) {
        return plan.outputSet().size() < plan.output().size();
    }

    private static boolean onlyRenames(Project project) {
        for (NamedExpression column : project.columns()) {
            if (!(column.unaliased() instanceof Attribute)) {
                return false;
            }
        }
        return true;
    }

    private static List<NamedExpression> inline(Project reader, Project source) {
        Map<Attribute, Expression> definitions = source.definitions();
        List<NamedExpression> columns = new ArrayList<>();
        for (NamedExpression column : reader.columns()) {
            columns.add(column.toAttribute().defineAs(column.unaliased().substitute(definitions)));
        }
        return columns;
    }
}
