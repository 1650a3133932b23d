package dev.sinter.expression;

import dev.sinter.types.DataType;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives an expression a name and an id. */
public final class Alias extends NamedExpression {
    private final String name;
    private final long id;
    private @Nullable Attribute attribute;

    /** An alias with a new id. */
    public Alias(Expression child, String name) {
        this(child, name, Attribute.newId());
    }

    public Alias(Expression child, String name, long id) {
        super(List.of(child));
        this.name = name;
        this.id = id;
    }

    public long id() {
        return id;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Expression unaliased() {
        return child(0);
    }

    @Override
    public DataType type() {
        return child(0).type();
    }

    @Override
    public Attribute toAttribute() {
        Attribute known = attribute;
        if (known == null) {
            known = new Attribute(
                    id, name, type(), List.of(), child(0) instanceof Attribute column ? column.limit() : null);
            attribute = known;
        }
        return known;
    }

    @Override
    public boolean propagatesNull(int index) {
        return true;
    }

    @Override
    protected boolean nodeFoldable() {
        return false;
    }

    @Override
    protected List<?> properties() {
        return List.of(id, name);
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new Alias(newChildren.get(0), name, id);
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return show.apply(child(0)) + " AS " + name;
    }

    @Override
    public String toString() {
        return super.toString() + "#" + id;
    }
}
