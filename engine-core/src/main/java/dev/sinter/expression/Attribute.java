package dev.sinter.expression;

import dev.sinter.types.DataType;
import dev.sinter.types.TextLimit;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A column of an operator's input. Attributes are equal when their ids are. Whether one can be NULL depends on where in
 * the plan it is read, so that is a fact about a plan and not a field here.
 */
public final class Attribute extends NamedExpression {
    private static final AtomicLong IDS = new AtomicLong();

    private final long id;
    private final String name;
    private final DataType type;
    private final List<String> qualifier;
    private final @Nullable TextLimit limit;

    /** A column with a new id. */
    public Attribute(String name, DataType type) {
        this(newId(), name, type, List.of());
    }

    public Attribute(long id, String name, DataType type, List<String> qualifier) {
        this(id, name, type, qualifier, null);
    }

    /** A column that may have been declared char(n) or varchar(n). */
    public Attribute(long id, String name, DataType type, List<String> qualifier, @Nullable TextLimit limit) {
        super(List.of());
        this.limit = limit;
        this.id = id;
        this.name = name;
        this.type = type;
        this.qualifier = qualifier;
    }

    public static long newId() {
        return IDS.incrementAndGet();
    }

    public long id() {
        return id;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public DataType type() {
        return type;
    }

    /** The table name or alias by which SQL may qualify this column. */
    public List<String> qualifier() {
        return qualifier;
    }

    public Attribute withQualifier(List<String> newQualifier) {
        return new Attribute(id, name, type, newQualifier, limit);
    }

    /** The length declared for the table's column that this is, or is an alias of. */
    public @Nullable TextLimit limit() {
        return limit;
    }

    /** A column like this one, with an id and a name. */
    public Attribute as(long newId, String newName) {
        return new Attribute(newId, newName, type, qualifier, limit);
    }

    /** A different column of the same name, type and qualifier. */
    public Attribute withNewId() {
        return as(newId(), name);
    }

    /** An alias that gives this very attribute a value. */
    public Alias defineAs(Expression value) {
        return new Alias(value, name, id);
    }

    @Override
    public Attribute toAttribute() {
        return this;
    }

    @Override
    public void addReferences(Set<Attribute> found) {
        found.add(this);
    }

    @Override
    protected boolean nodeFoldable() {
        return false;
    }

    @Override
    protected boolean inheritsOrigin() {
        return false;
    }

    @Override
    protected List<?> properties() {
        return List.of(id);
    }

    /** Sets of attributes are much of the optimizer's work, so these two go straight to the id. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Attribute that && id == that.id;
    }

    @Override
    public int hashCode() {
        return (int) id;
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return this;
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return name;
    }

    @Override
    public String toString() {
        return name + "#" + id;
    }
}
