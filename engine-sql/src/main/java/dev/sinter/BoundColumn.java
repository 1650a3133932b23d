package dev.sinter;

import dev.sinter.analysis.unresolved.UnresolvedExpression;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import java.util.List;
import java.util.function.Function;

/** One column, or with a star all columns, of a particular DataFrame. {@link Lineage} replaces it before analysis. */
final class BoundColumn extends UnresolvedExpression {
    private final Lineage owner;
    private final List<Attribute> attributes;
    private final boolean star;

    BoundColumn(Lineage owner, List<Attribute> attributes, boolean star) {
        super(List.of());
        this.owner = owner;
        this.attributes = attributes;
        this.star = star;
    }

    Lineage owner() {
        return owner;
    }

    List<Attribute> attributes() {
        return attributes;
    }

    boolean isStar() {
        return star;
    }

    @Override
    protected List<?> properties() {
        return List.of(owner, attributes, star);
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return this;
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return star ? "*" : attributes.get(0).name();
    }
}
