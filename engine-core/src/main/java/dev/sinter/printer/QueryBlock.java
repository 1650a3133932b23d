package dev.sinter.printer;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.SortOrder;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One SELECT while it is put together. Each operator adds its clause to its input's block if SQL would then do things
 * in the plan's order, and otherwise to a new block around it; {@link #open} decides. The select list is written last,
 * so until then the block only knows how each attribute is spelled in it.
 */
final class QueryBlock implements PrintScope {
    /** The steps of a SELECT, in the order in which SQL takes them. */
    enum Stage {
        FROM,
        LATERAL_VIEW,
        WHERE,
        GROUP_BY,
        /** Columns that depend on which rows are present: window functions and random values. */
        WINDOW,
        LIMIT
    }

    /** How freely a column's text may be used. */
    enum Kind {
        /** A qualified name. */
        STORED,
        /** An expression that may be written in its readers' place. */
        INLINE,
        /** An expression that may only stand in the select list, once. */
        FIXED
    }

    private record Column(String sql, Kind kind) {}

    /** The longest text that is repeated for each reader, so that no chain of projections multiplies it. */
    private static final int LONGEST_INLINED = 400;

    private final PlanPrinter printer;
    private final SubqueryPrinter subqueries;
    private final Map<Attribute, Column> columns = new HashMap<>();
    private final List<String> hints = new ArrayList<>();
    private final List<String> where = new ArrayList<>();
    private final List<String> having = new ArrayList<>();
    private String from;
    private String groupBy = "";
    private String limit = "";
    private Stage stage = Stage.FROM;
    private List<Attribute> output = List.of();

    /** The order that the rows must keep. Its keys are attributes of this block, though perhaps not of its output. */
    private List<SortOrder> order = List.of();

    /** Whether the order arises in this block, as opposed to one inside it. */
    private boolean sorts;

    /** The alias of the only item after FROM, or null if there are several or none. */
    private @Nullable String alias;

    private boolean aggregates;
    private int depth;

    /** A SELECT without FROM. */
    QueryBlock(PlanPrinter printer) {
        this.printer = printer;
        this.subqueries = new SubqueryPrinter(printer, this);
        this.from = "";
    }

    /** A block that reads something whose columns have the given names, one for each attribute. */
    static QueryBlock reading(PlanPrinter printer, String source, List<String> names, List<Attribute> attributes) {
        return reading(printer, source, names, attributes, false);
    }

    /** A block that reads something, and names its columns by position. */
    static QueryBlock renaming(PlanPrinter printer, String source, List<Attribute> attributes) {
        return reading(printer, source, namesFor(attributes), attributes, !attributes.isEmpty());
    }

    private static QueryBlock reading(
            PlanPrinter printer, String source, List<String> names, List<Attribute> attributes, boolean renames) {
        QueryBlock block = new QueryBlock(printer);
        block.alias = block.freshName("t");
        StringJoiner list = new StringJoiner(", ", "(", ")");
        for (int i = 0; i < attributes.size(); i++) {
            String name = Names.quote(names.get(i));
            list.add(name);
            block.define(attributes.get(i), block.alias + "." + name, Kind.STORED);
        }
        block.from = source + " AS " + block.alias + (renames ? list : "");
        block.output = attributes;
        return block;
    }

    /** Names for the columns of an inner query. */
    static List<String> namesFor(List<Attribute> attributes) {
        return InnerNames.of(attributes);
    }

    Stage stage() {
        return stage;
    }

    List<Attribute> output() {
        return output;
    }

    /** How many queries are nested in this one's FROM. */
    int depth() {
        return depth;
    }

    /** This block if it has not gone past a stage and the expressions can be written in it; else one around it. */
    QueryBlock open(Stage latest, List<? extends Expression> expressions) {
        boolean fits = stage.compareTo(latest) <= 0;
        for (Expression expression : expressions) {
            fits = fits && canRead(expression);
        }
        return fits ? this : nested();
    }

    private boolean canRead(Expression expression) {
        boolean hasSubquery = expression.operators() > 0;
        boolean random = !expression.deterministic();
        if ((hasSubquery && stage.compareTo(Stage.WHERE) > 0)
                || (random && (sorts || stage.compareTo(Stage.WHERE) > 0))) {
            return false;
        }
        Set<Attribute> read = new HashSet<>();
        expression.addReferences(read);
        for (Attribute attribute : read) {
            Column column = columns.get(attribute);
            if (column == null && stage.compareTo(Stage.WHERE) > 0) {
                // Spark takes no outer reference in a select list that aggregates or has windows.
                return false;
            }
            if (column != null
                    && column.kind() != Kind.STORED
                    && (hasSubquery
                            || column.kind() == Kind.FIXED
                            || column.sql().length() > LONGEST_INLINED)) {
                return false;
            }
        }
        return true;
    }

    /** Whether every output column is a qualified name. */
    boolean isStored() {
        for (Attribute attribute : output) {
            if (kindOf(attribute) != Kind.STORED) {
                return false;
            }
        }
        return true;
    }

    /** An outer query's column has no kind here. */
    @Nullable
    Kind kindOf(Attribute attribute) {
        Column column = columns.get(attribute);
        return column == null ? null : column.kind();
    }

    /** A new block that reads this one, whose columns are all stored, and which keeps its order. */
    QueryBlock nested() {
        return derived(query -> "(" + query + ")", depth + 1).read(printer, output);
    }

    /** Finishes this block. {@code source} turns its text into what can stand after FROM. */
    DerivedTable derived(UnaryOperator<String> source, int newDepth) {
        Set<Attribute> kept = new LinkedHashSet<>(output);
        for (SortOrder key : order) {
            kept.add((Attribute) key.key());
        }
        List<Attribute> attributes = List.copyOf(kept);
        List<String> names = namesFor(attributes);
        return new DerivedTable(
                source.apply(select(attributes, names, false)), attributes, names, output, order, newDepth);
    }

    /** Notes the order and depth of what this block reads. */
    void inherit(List<SortOrder> innerOrder, int innerDepth) {
        order = innerOrder;
        depth = innerDepth;
    }

    /** For an operator that gives its rows in no order, but may see its input's: that is then sorted inside. */
    QueryBlock sortedInside() {
        QueryBlock block = sorts ? nested() : this;
        block.order = List.of();
        return block;
    }

    /** For an operator on whose result the order of its input has no bearing. */
    QueryBlock unordered() {
        QueryBlock block = stage == Stage.LIMIT ? nested() : this;
        block.order = List.of();
        block.sorts = false;
        return block;
    }

    /** An expression as an operand. */
    String sql(Expression expression) {
        return ExpressionPrinter.print(expression, this);
    }

    /** An expression for WHERE, HAVING or ON. */
    String condition(Expression condition) {
        return condition.operators() == 0 ? sql(condition) : subqueries.condition(condition);
    }

    /** Says how an attribute is spelled from now on. The text must be usable as an operand. */
    void define(Attribute attribute, String sql, Kind kind) {
        columns.put(attribute, new Column(sql, kind));
    }

    /** Gives attributes the values of expressions, all of which read the block as it is now. */
    void define(List<? extends NamedExpression> definitions) {
        Map<Attribute, Column> defined = new HashMap<>();
        for (NamedExpression definition : definitions) {
            Expression value = definition.unaliased();
            Column same = value instanceof Attribute attribute ? columns.get(attribute) : null;
            defined.put(definition.toAttribute(), same != null ? same : new Column(sql(value), kindFor(value)));
            if (!value.deterministic()) {
                advance(Stage.WINDOW);
            }
        }
        columns.putAll(defined);
    }

    /** Replaces the select list. A key of the order goes by its new name, so that it is not selected twice. */
    void project(List<NamedExpression> selected) {
        define(selected);
        order = SortOrder.mapKeys(order, key -> {
            for (NamedExpression column : selected) {
                if (column.unaliased().equals(key)) {
                    return column.toAttribute();
                }
            }
            return key;
        });
    }

    /** A constant is not inlined: as a key it would be a position, and as an operand it could change a type. */
    private Kind kindFor(Expression value) {
        Set<Attribute> read = new HashSet<>();
        value.addReferences(read);
        boolean local = !read.isEmpty() && columns.keySet().containsAll(read);
        return local && value.deterministic() && value.operators() == 0 ? Kind.INLINE : Kind.FIXED;
    }

    /** Sets the block's columns, each of which has been defined. */
    QueryBlock output(List<Attribute> attributes) {
        output = attributes;
        return this;
    }

    void advance(Stage reached) {
        if (reached.compareTo(stage) > 0) {
            stage = reached;
        }
    }

    /** Adds a whole {@code LATERAL VIEW ...} clause. */
    void lateralView(String clause) {
        from = from + (from.isEmpty() ? "(SELECT 1) AS " + freshName("t") : "") + " " + clause;
        alias = null;
        advance(Stage.LATERAL_VIEW);
    }

    /** Adds a conjunct to WHERE, or to HAVING if the block groups. */
    void filter(String condition) {
        (stage == Stage.GROUP_BY ? having : where).add(condition);
        advance(Stage.WHERE);
    }

    /** Sets what follows GROUP BY, which is empty if all rows form one group. */
    void groupBy(String keys) {
        groupBy = keys;
        aggregates = true;
        advance(Stage.GROUP_BY);
    }

    /** Whether the block is an aggregate only for as long as its select list calls an aggregate function. */
    boolean isGlobalAggregate() {
        return aggregates && groupBy.isEmpty();
    }

    /** The order that the rows must keep, by attributes. */
    List<SortOrder> order() {
        return order;
    }

    /** Sorts by attributes that have been defined. */
    void orderBy(List<SortOrder> keys) {
        order = keys;
        sorts = true;
    }

    /** Makes a defined attribute decide between rows that the order ties, if there is an order. */
    void thenOrderBy(Attribute key) {
        if (!order.isEmpty()) {
            order = LogicalPlan.concat(order, List.of(new SortOrder(key, true)));
        }
    }

    void limit(String clause) {
        limit = clause;
        sorts = !order.isEmpty();
        advance(Stage.LIMIT);
    }

    void hint(String hint) {
        hints.add(hint);
    }

    boolean hasHints() {
        return !hints.isEmpty();
    }

    /** The alias of the only item after FROM, or null. */
    @Nullable
    String alias() {
        return alias;
    }

    /** Whether the block is no more than its FROM clause, so that it can be a side of a join. */
    boolean isJoinable() {
        return stage == Stage.FROM && !from.isEmpty() && isStored();
    }

    /** Joins a block with one item after FROM. The caller then adds the condition with {@link #on}. */
    void join(String words, QueryBlock right) {
        from = from + " " + words + " " + right.from;
        columns.putAll(right.columns);
        hints.addAll(right.hints);
        alias = null;
        depth = Math.max(depth, right.depth);
    }

    void on(String condition) {
        from = from + " ON " + condition;
    }

    /** The finished query with exactly its output, in its order, under the given names. */
    String query(List<String> names) {
        if (output.isEmpty()) {
            return "SELECT * EXCEPT (`col`) FROM (" + select(output, names, false) + ") AS " + freshName("t");
        }
        return (isSelfContained() ? this : nested()).select(output, names, true);
    }

    /** The finished query for a reader that goes by position. One with no columns gets a dummy. */
    String query() {
        return (isSelfContained() ? this : nested()).select(output, namesFor(output), false);
    }

    /** Whether no fixed column would be written twice, and ORDER BY can reach its keys. */
    private boolean isSelfContained() {
        Set<Attribute> selected = new HashSet<>();
        for (Attribute attribute : output) {
            if (!selected.add(attribute) && kindOf(attribute) == Kind.FIXED) {
                return false;
            }
        }

        for (SortOrder key : order) {
            Attribute attribute = (Attribute) key.key();
            if (!selected.contains(attribute) && (aggregates || kindOf(attribute) == Kind.FIXED)) {
                return false;
            }
        }
        return true;
    }

    private String select(List<Attribute> attributes, List<String> names, boolean outermost) {
        StringBuilder text = new StringBuilder("SELECT ");
        if (!hints.isEmpty()) {
            text.append("/*+ ").append(String.join(", ", hints)).append(" */ ");
        }
        StringJoiner items = new StringJoiner(", ").setEmptyValue("1 AS `col`");
        for (int i = 0; i < attributes.size(); i++) {
            String value = column(attributes.get(i));
            String name = alias(names.get(i));
            boolean named = kindOf(attributes.get(i)) == Kind.STORED
                    && value.substring(value.indexOf('.') + 1).equals(name);
            items.add(named ? value : value + " AS " + name);
        }
        text.append(items);
        clause(text, " FROM ", from);
        clause(text, " WHERE ", String.join(" AND ", where));
        clause(text, " GROUP BY ", groupBy);
        clause(text, " HAVING ", String.join(" AND ", having));
        if (sorts || outermost) {
            clause(text, " ORDER BY ", orderKeys(attributes, names));
        }
        clause(text, " ", limit);
        return text.toString();
    }

    private static void clause(StringBuilder text, String words, String body) {
        if (!body.isEmpty()) {
            text.append(words).append(body);
        }
    }

    private String orderKeys(List<Attribute> attributes, List<String> names) {
        StringJoiner keys = new StringJoiner(", ");
        for (SortOrder key : order) {
            int position = attributes.indexOf((Attribute) key.key());
            String text = position < 0
                    ? column((Attribute) key.key())
                    : InnerNames.identifies(names, position)
                            ? alias(names.get(position))
                            : String.valueOf(position + 1);
            String nulls = key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST";
            keys.add(text + (key.ascending() ? "" : " DESC") + (key.nullsFirst() == key.ascending() ? "" : nulls));
        }
        return keys.toString();
    }

    /** A session would take ${ in backticks for a reference to a key, and only a string can escape it. */
    private static String alias(String name) {
        return name.contains("${") ? "IDENTIFIER(" + LiteralPrinter.string(Names.quote(name)) + ")" : Names.quote(name);
    }

    @Override
    public String column(Attribute attribute) {
        Column column = columns.get(attribute);
        return column != null ? column.sql() : printer.outerColumn(attribute);
    }

    @Override
    public String subquery(SubqueryExpression subquery) {
        return subqueries.print(subquery);
    }

    @Override
    public String freshName(String prefix) {
        return printer.statement().freshName(prefix);
    }

    @Override
    public Spelling spelling() {
        return printer.statement().spelling();
    }
}
