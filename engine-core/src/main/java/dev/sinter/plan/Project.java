package dev.sinter.plan;

import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.expression.NamedExpression;
import dev.sinter.rule.NodeKinds;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Computes columns from each row. The same attribute may stand in it twice. */
public final class Project extends UnaryNode {
    /** The part that a projection plays in a typed operator. One that plays any is merged with no other. */
    public enum Role {
        PLAIN("Project"),
        DESERIALIZE("DeserializeToObject"),
        /** Calls a lambda, even if nothing reads its result. */
        MAP("MapElements"),
        SERIALIZE("SerializeFromObject");

        private final String title;

        Role(String title) {
            this.title = title;
        }

        /** The operator's name in plans. */
        public String title() {
            return title;
        }
    }

    private final List<NamedExpression> columns;
    private final Role role;

    public Project(List<? extends NamedExpression> columns, LogicalPlan child) {
        this(columns, child, Role.PLAIN);
    }

    public Project(List<? extends NamedExpression> columns, LogicalPlan child, Role role) {
        super(child);
        this.columns = List.copyOf(columns);
        this.role = role;
    }

    public Role role() {
        return role;
    }

    public List<NamedExpression> columns() {
        return columns;
    }

    /** What each aliased column stands for. */
    public Map<Attribute, Expression> definitions() {
        Map<Attribute, Expression> definitions = new HashMap<>();
        for (NamedExpression column : columns) {
            if (column instanceof Alias) {
                definitions.put(column.toAttribute(), column.unaliased());
            }
        }
        return definitions;
    }

    @Override
    public List<Expression> expressions() {
        return List.copyOf(columns);
    }

    @Override
    protected List<Attribute> computeOutput() {
        return NamedExpression.attributesOf(columns);
    }

    @Override
    protected Facts computeFacts() {
        return child().facts().project(columns);
    }

    @Override
    protected LogicalPlan rebuild(LogicalPlan newChild) {
        return new Project(columns, newChild, role);
    }

    @Override
    protected LogicalPlan rebuildExpressions(UnaryOperator<Expression> function) {
        List<NamedExpression> mapped = NamedExpression.mapColumns(columns, function);
        return identical(mapped, columns) ? this : new Project(mapped, child(), role);
    }

    @Override
    protected int ownKinds() {
        return role == Role.PLAIN ? 0 : NodeKinds.OBJECTS;
    }

    @Override
    protected List<?> properties() {
        return role == Role.PLAIN ? columns : List.of(role.title(), columns);
    }

    @Override
    public String describe() {
        return role.title() + " " + columns;
    }
}
