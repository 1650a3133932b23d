package dev.sinter;

import dev.sinter.analysis.unresolved.Between;
import dev.sinter.analysis.unresolved.MultiAlias;
import dev.sinter.analysis.unresolved.UnresolvedArithmetic;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedCast;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.analysis.unresolved.UnresolvedMember;
import dev.sinter.analysis.unresolved.UpdateFields;
import dev.sinter.expression.Alias;
import dev.sinter.expression.And;
import dev.sinter.expression.Arithmetic;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.In;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Or;
import dev.sinter.expression.SortOrder;
import dev.sinter.parser.SqlParser;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.types.DataType;
import dev.sinter.types.Metadata;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An expression over a DataFrame's columns. Columns are immutable, and are checked when a DataFrame takes them. Where
 * a method takes an {@code Object}, anything but a column is a value for {@link Functions#lit}, strings included.
 *
 * <pre>{@code
 * orders.filter(col("amount").gt(100).and(col("city").notEqual("Oslo")))
 *         .select(col("city"), col("amount").multiply(2).as("doubled"));
 * }</pre>
 */
public sealed class Column permits TypedColumn {
    private static final int MAX_COPIED_OPERANDS = 64;

    private final Expression expression;
    private final @Nullable String alias;
    private final @Nullable SortOrder order;
    private final boolean takesBranches;
    private final @Nullable Metadata metadata;

    /** The same as {@link Functions#col}. */
    public Column(String name) {
        this(ColumnNameParser.parse(name), null, null, false);
    }

    Column(Column other) {
        this(other.expression, other.alias, other.order, other.takesBranches, other.metadata);
    }

    private Column(Expression expression, @Nullable String alias, @Nullable SortOrder order, boolean takesBranches) {
        this(expression, alias, order, takesBranches, null);
    }

    private Column(
            Expression expression,
            @Nullable String alias,
            @Nullable SortOrder order,
            boolean takesBranches,
            @Nullable Metadata metadata) {
        this.metadata = metadata;
        this.expression = expression;
        this.alias = alias;
        this.order = order;
        this.takesBranches = takesBranches;
    }

    /** An alias is kept as a name alone, since each use of the column needs an id of its own. */
    static Column of(Expression expression) {
        return expression instanceof Alias named
                ? new Column(named.unaliased(), named.name(), null, false)
                : new Column(expression, null, null, false);
    }

    static Column openCase(List<Expression> branches) {
        return new Column(new CaseWhen(LogicalPlan.concat(branches, List.of(JavaLiterals.of(null)))), null, null, true);
    }

    /** This column as part of a larger expression, without its name. */
    Expression operand() {
        if (order != null) {
            throw new SinterException("42000", "Only orderBy takes a column with a sort order: " + this);
        }
        return expression;
    }

    /** This column as an item of a select list. */
    Expression item() {
        return alias == null ? operand() : new Alias(operand(), alias);
    }

    SortOrder sortOrder() {
        return order == null ? new SortOrder(expression, true) : order;
    }

    /** Names the column. */
    public Column as(String name) {
        return new Column(operand(), Objects.requireNonNull(name, "name"), null, false);
    }

    /** The same as {@link #as(String)}. */
    public Column alias(String name) {
        return as(name);
    }

    /** The same as {@link #as(String)}. */
    public Column name(String name) {
        return as(name);
    }

    /** Names the column, and gives its field in {@code schema()} some metadata. */
    public Column as(String name, Metadata notes) {
        return new Column(
                operand(), Objects.requireNonNull(name, "name"), null, false, Objects.requireNonNull(notes, "notes"));
    }

    /** The result of a select list that holds this column at a position, with its metadata. */
    DataFrame annotate(DataFrame selected, Column[] list, int position) {
        if (metadata == null || alias == null) {
            return selected;
        }
        // Only a star or a generator gives several columns, and so moves the others.
        return selected.plan.output().size() == list.length
                        && selected.plan.output().get(position).name().equals(alias)
                ? ColumnMetadata.with(selected, position, metadata)
                : ColumnMetadata.with(selected, alias, metadata);
    }

    /** This column as one whose values are read as objects, for a typed {@code select} or {@code agg}. */
    public <U> TypedColumn<Object, U> as(Encoder<U> encoder) {
        return new TypedColumn<>(this, encoder);
    }

    /** Names the columns of a generator, such as {@code posexplode}. */
    public Column as(String... names) {
        return names.length == 1 ? as(names[0]) : of(new MultiAlias(operand(), List.of(names)));
    }

    /** Converts to a type written as in SQL, such as {@code "decimal(10,2)"}. A value that does not fit is an error. */
    public Column cast(String type) {
        return cast(SqlParser.castTarget(type));
    }

    public Column cast(DataType type) {
        return castTo(type, false);
    }

    /** As {@link #cast(String)}, with NULL for a value that does not fit. */
    public Column try_cast(String type) {
        return try_cast(SqlParser.castTarget(type));
    }

    public Column try_cast(DataType type) {
        return castTo(type, true);
    }

    /** An alias stays, as a column's name does. */
    private Column castTo(DataType type, boolean tries) {
        return new Column(new UnresolvedCast(operand(), type.asNullable(), tries), alias, null, false);
    }

    public Column equalTo(@Nullable Object other) {
        return compare(Comparison.Operator.EQUAL, other);
    }

    public Column notEqual(@Nullable Object other) {
        return compare(Comparison.Operator.NOT_EQUAL, other);
    }

    /** SQL's {@code <=>}, for which NULL equals NULL. */
    public Column eqNullSafe(@Nullable Object other) {
        return compare(Comparison.Operator.NULL_SAFE_EQUAL, other);
    }

    public Column lt(@Nullable Object other) {
        return compare(Comparison.Operator.LESS, other);
    }

    public Column leq(@Nullable Object other) {
        return compare(Comparison.Operator.LESS_OR_EQUAL, other);
    }

    public Column gt(@Nullable Object other) {
        return compare(Comparison.Operator.GREATER, other);
    }

    public Column geq(@Nullable Object other) {
        return compare(Comparison.Operator.GREATER_OR_EQUAL, other);
    }

    /** Includes both ends. */
    public Column between(@Nullable Object low, @Nullable Object high) {
        return of(new Between(operand(), JavaLiterals.of(low), JavaLiterals.of(high)));
    }

    /** SQL's IN. With no values it is false. */
    public Column isin(@Nullable Object... values) {
        return isInCollection(Arrays.asList(values));
    }

    /** SQL's IN over a subquery. Several columns are compared with the fields of a {@code struct}. */
    public Column isin(Dataset<?> rows) {
        return Subqueries.in(operand(), rows);
    }

    /**
     * A column of the query around a subquery or of the left side of a lateral join. The steps of a Dataset that reads
     * one are checked only when that query takes it.
     */
    public Column outer() {
        return new Column(Subqueries.outer(operand()), alias, null, false);
    }

    /** As {@link #isin}. */
    public Column isInCollection(Iterable<?> elements) {
        List<@Nullable Object> values = new ArrayList<>();
        elements.forEach(values::add);
        return of(
                values.isEmpty()
                        // Keeps the operand, so that a mistake in it is reported all the same.
                        ? new And(List.of(Literal.FALSE, new IsNull(operand())))
                        : new In(operand(), JavaLiterals.all(values)));
    }

    public Column isNull() {
        return of(new IsNull(operand()));
    }

    public Column isNotNull() {
        return of(new IsNotNull(operand()));
    }

    public Column isNaN() {
        return Calls.call("isnan", this);
    }

    public Column and(Column other) {
        return of(new And(LogicalPlan.concat(operandsOf(And.class), other.operandsOf(And.class))));
    }

    public Column or(Column other) {
        return of(new Or(LogicalPlan.concat(operandsOf(Or.class), other.operandsOf(Or.class))));
    }

    /** A long list stays nested until it is analyzed, or each call in a chain would copy all that came before it. */
    private List<Expression> operandsOf(Class<? extends Expression> connective) {
        Expression whole = operand();
        return connective.isInstance(whole) && whole.children().size() < MAX_COPIED_OPERANDS
                ? whole.children()
                : List.of(whole);
    }

    public Column plus(@Nullable Object other) {
        return arithmetic(Arithmetic.Operator.ADD, other);
    }

    public Column minus(@Nullable Object other) {
        return arithmetic(Arithmetic.Operator.SUBTRACT, other);
    }

    public Column multiply(@Nullable Object other) {
        return arithmetic(Arithmetic.Operator.MULTIPLY, other);
    }

    /** SQL's {@code /}, which gives a double for two integers. */
    public Column divide(@Nullable Object other) {
        return arithmetic(Arithmetic.Operator.DIVIDE, other);
    }

    public Column mod(@Nullable Object other) {
        return arithmetic(Arithmetic.Operator.REMAINDER, other);
    }

    public Column bitwiseAND(@Nullable Object other) {
        return call("&", other);
    }

    public Column bitwiseOR(@Nullable Object other) {
        return call("|", other);
    }

    public Column bitwiseXOR(@Nullable Object other) {
        return call("^", other);
    }

    /** Whether a Java regular expression matches some part of the text. */
    public Column rlike(String pattern) {
        return call("rlike", pattern);
    }

    public Column like(String pattern) {
        return call("like", pattern);
    }

    public Column ilike(String pattern) {
        return call("ilike", pattern);
    }

    public Column startsWith(@Nullable Object prefix) {
        return call("startswith", prefix);
    }

    public Column endsWith(@Nullable Object suffix) {
        return call("endswith", suffix);
    }

    public Column contains(@Nullable Object part) {
        return call("contains", part);
    }

    /** {@code length} characters from {@code start}, which is counted from 1. */
    public Column substr(int start, int length) {
        return of(new UnresolvedFunction("substr", List.of(operand(), Literal.of(start), Literal.of(length))));
    }

    public Column substr(Column start, Column length) {
        return Calls.call("substr", this, start, length);
    }

    /** A struct's field, or that field of each struct in an array. */
    public Column getField(String name) {
        return of(new UnresolvedMember(operand(), name));
    }

    /** This struct with a field replaced, or added at its end. A name with dots reaches into inner structs. */
    public Column withField(String name, Column value) {
        return of(UpdateFields.set(operand(), fieldPath(name), value.operand()));
    }

    /** This struct without some fields. A name that it does not have is ignored. */
    public Column dropFields(String... names) {
        Expression struct = operand();
        for (String name : names) {
            struct = UpdateFields.drop(struct, fieldPath(name));
        }
        return of(struct);
    }

    /** This aggregate or window function, computed for each row over its window. */
    public Column over(WindowSpec window) {
        return of(window.applyTo(operand()));
    }

    /** Over one window of all rows. */
    public Column over() {
        return over(WindowSpec.ALL_ROWS);
    }

    /** The same as {@link #getItem}. */
    public Column apply(Object key) {
        return getItem(key);
    }

    /** An array's element, counted from 0, a map's value or a struct's field. */
    public Column getItem(Object index) {
        return call("get_item", index);
    }

    /** Adds a branch to {@link Functions#when}. */
    public Column when(Column condition, @Nullable Object value) {
        return openCase(LogicalPlan.concat(branches("when"), List.of(condition.operand(), JavaLiterals.of(value))));
    }

    /** Ends {@link Functions#when} with the value for all other rows, which is otherwise NULL. */
    public Column otherwise(@Nullable Object value) {
        return of(new CaseWhen(LogicalPlan.concat(branches("otherwise"), List.of(JavaLiterals.of(value)))));
    }

    /** Ascending, with NULLs first. */
    public Column asc() {
        return sorted(true, true);
    }

    /** Descending, with NULLs last. */
    public Column desc() {
        return sorted(false, false);
    }

    public Column asc_nulls_first() {
        return asc();
    }

    public Column asc_nulls_last() {
        return sorted(true, false);
    }

    public Column desc_nulls_first() {
        return sorted(false, true);
    }

    public Column desc_nulls_last() {
        return desc();
    }

    // Scala's operators, under the names by which Java can call them.

    public Column $eq$eq$eq(@Nullable Object other) {
        return equalTo(other);
    }

    public Column $eq$bang$eq(@Nullable Object other) {
        return notEqual(other);
    }

    public Column $less$eq$greater(@Nullable Object other) {
        return eqNullSafe(other);
    }

    public Column $less(@Nullable Object other) {
        return lt(other);
    }

    public Column $less$eq(@Nullable Object other) {
        return leq(other);
    }

    public Column $greater(@Nullable Object other) {
        return gt(other);
    }

    public Column $greater$eq(@Nullable Object other) {
        return geq(other);
    }

    public Column $plus(@Nullable Object other) {
        return plus(other);
    }

    public Column $minus(@Nullable Object other) {
        return minus(other);
    }

    public Column $times(@Nullable Object other) {
        return multiply(other);
    }

    public Column $div(@Nullable Object other) {
        return divide(other);
    }

    public Column $percent(@Nullable Object other) {
        return mod(other);
    }

    public Column $amp$amp(Column other) {
        return and(other);
    }

    public Column $bar$bar(Column other) {
        return or(other);
    }

    @Override
    public String toString() {
        return expression.sql()
                + (alias == null ? "" : " AS " + alias)
                + (order == null ? "" : " " + order.direction());
    }

    /** Whether the other is written alike. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Column that
                && expression.equals(that.expression)
                && Objects.equals(alias, that.alias)
                && Objects.equals(order, that.order);
    }

    @Override
    public int hashCode() {
        return expression.hashCode();
    }

    private static List<String> fieldPath(String name) {
        return !name.isEmpty() && ColumnNameParser.parse(name) instanceof UnresolvedAttribute path
                ? path.parts()
                : List.of(name);
    }

    private Column compare(Comparison.Operator operator, @Nullable Object other) {
        return of(new Comparison(operator, operand(), JavaLiterals.of(other)));
    }

    private Column arithmetic(Arithmetic.Operator operator, @Nullable Object other) {
        return of(new UnresolvedArithmetic(operator, operand(), JavaLiterals.of(other)));
    }

    private Column call(String function, @Nullable Object argument) {
        return of(new UnresolvedFunction(function, List.of(operand(), JavaLiterals.of(argument))));
    }

    private Column sorted(boolean ascending, boolean nullsFirst) {
        return new Column(operand(), null, new SortOrder(expression, ascending, nullsFirst), false);
    }

    private List<Expression> branches(String method) {
        if (!takesBranches) {
            throw new SinterException("42000", method + "() must come directly after when(), not after " + this);
        }
        return expression.children().subList(0, expression.children().size() - 1);
    }
}
