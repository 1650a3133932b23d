package dev.sinter.session;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.BoundParameter;
import dev.sinter.analysis.unresolved.InlineTable;
import dev.sinter.analysis.unresolved.SubqueryAlias;
import dev.sinter.analysis.unresolved.UnresolvedFilter;
import dev.sinter.analysis.unresolved.UnresolvedLimit;
import dev.sinter.analysis.unresolved.UnresolvedRelation;
import dev.sinter.cast.Coercion;
import dev.sinter.command.BatchInsert;
import dev.sinter.command.Command;
import dev.sinter.command.Copy;
import dev.sinter.command.Delete;
import dev.sinter.command.Insert;
import dev.sinter.command.Query;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Cast;
import dev.sinter.expression.Coalesce;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.In;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.parser.ParameterValues;
import dev.sinter.parser.ParsedStatement;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a statement does with its {@code ?} parameters, as far as that shows without their values. It is found by binding
 * each to a string of its own, and looking where the strings end up.
 */
public final class ParameterUses {
    private final SessionState session;
    private final ParsedStatement statement;
    private final List<Literal> probes = new ArrayList<>();
    private final Map<Expression, Integer> positions = new HashMap<>();
    private final @Nullable DataType[] types;
    private final boolean[] counts;
    private @Nullable Insert rowInsert;

    public ParameterUses(SessionState session, ParsedStatement statement) {
        this.session = session;
        this.statement = statement;
        types = new DataType[statement.parameterCount()];
        counts = new boolean[types.length];
        for (int i = 0; i < types.length; i++) {
            probes.add(Literal.of("\0parameter " + i));
            positions.put(probes.get(i), i);
        }
        try {
            inspect();
        } catch (SinterException expected) {
            // The other types stay unknown. Running the statement reports a fault that its real values leave.
        }
    }

    /** The type of the column that a parameter, counted from 0, is stored in or compared with. */
    public @Nullable DataType typeOf(int parameter) {
        return types[parameter];
    }

    /** A value with which the statement can be analyzed. */
    public Literal standIn(int parameter) {
        DataType type = types[parameter];
        return counts[parameter] ? Literal.of(1) : Literal.nullOf(type == null ? AtomicType.NULL : type);
    }

    /** Whether the statement is {@code INSERT INTO t [(columns)] VALUES (?, ...)}, with nothing but parameters. */
    public boolean insertsOneRow() {
        return rowInsert != null;
    }

    /**
     * Does at once what such an INSERT would do for each row.
     *
     * @param sources for each parameter, the columns of {@code rows} that hold its values: one for each type in which
     *     they were given, of which at most one is not NULL in a row
     */
    public void insertAll(LocalRelation rows, List<List<Attribute>> sources, Cancellation cancellation) {
        Insert insert = Objects.requireNonNull(rowInsert);
        List<NamedExpression> values = new ArrayList<>();
        for (int i = 0; i < types.length; i++) {
            values.add(new Alias(merged(sources.get(i), types[i]), "col" + (i + 1)));
        }
        Insert all = new Insert(insert.target(), insert.columns(), new Project(values, rows), false);
        session.run(new BatchInsert(all), statement.provenance(), cancellation);
    }

    /** A source that cannot be stored is passed on as it is, for the INSERT to refuse. */
    private Expression merged(List<Attribute> sources, @Nullable DataType column) {
        if (sources.isEmpty()) {
            return Literal.nullOf(AtomicType.NULL);
        }
        List<Expression> casts = new ArrayList<>();
        for (Attribute source : sources) {
            if (sources.size() == 1 || column == null || !Coercion.canStore(source.type(), column)) {
                return source;
            }
            casts.add(Cast.to(source, column, session.settings().timeZone()));
        }
        return new Coalesce(casts);
    }

    private void inspect() {
        Command command = statement.bind(ParameterValues.of(probes), session);
        if (command instanceof Insert insert && insert.query() instanceof InlineTable values) {
            inspectValues(insert, values.rows());
            return;
        }
        LogicalPlan plan = planOf(command);
        if (plan == null) {
            return;
        }
        findCounts(plan);
        List<Literal> arguments = new ArrayList<>();
        for (int i = 0; i < types.length; i++) {
            arguments.add(counts[i] ? standIn(i) : probes.get(i));
        }
        findComparisons(session.analyze(
                Objects.requireNonNull(planOf(statement.bind(ParameterValues.of(arguments), session)))));
    }

    private static @Nullable LogicalPlan planOf(Command command) {
        if (command instanceof Query query) {
            return query.plan();
        }
        if (command instanceof Delete delete && delete.condition() != null) {
            LogicalPlan rows = new UnresolvedRelation(delete.target().parts());
            String alias = delete.alias();
            return new UnresolvedFilter(
                    delete.condition(), alias == null ? rows : new SubqueryAlias(alias, List.of(), rows));
        }
        if (command instanceof Copy copy) {
            return copy.query();
        }
        return command instanceof Insert insert ? insert.query() : null;
    }

    private void inspectValues(Insert insert, List<List<Expression>> rows) {
        if (!insert.partition().isEmpty()) {
            return;
        }
        boolean plain = !insert.overwrite() && rows.size() == 1 && rows.get(0).size() == types.length;
        for (Expression value : rows.get(0)) {
            plain &= value instanceof BoundParameter;
        }
        rowInsert = plain ? insert : null;
        List<Field> fields =
                session.catalog().get(insert.target().parts()).schema().fields();
        for (List<Expression> row : rows) {
            for (int i = 0; i < row.size(); i++) {
                int parameter = positionOf(row.get(i));
                if (parameter >= 0) {
                    types[parameter] = columnType(fields, insert.columns(), i);
                }
            }
        }
    }

    private static @Nullable DataType columnType(List<Field> fields, List<String> named, int position) {
        if (named.isEmpty()) {
            return position < fields.size() ? fields.get(position).type() : null;
        }
        for (Field field : fields) {
            if (position < named.size() && field.name().equalsIgnoreCase(named.get(position))) {
                return field.type();
            }
        }
        return null;
    }

    private void findCounts(LogicalPlan parsed) {
        for (UnresolvedLimit limit : parsed.collect(UnresolvedLimit.class)) {
            for (Expression count : Arrays.asList(limit.count(), limit.offset())) {
                int parameter = count == null ? -1 : positionOf(count);
                if (parameter >= 0) {
                    counts[parameter] = true;
                    types[parameter] = AtomicType.INT;
                }
            }
        }
    }

    private void findComparisons(LogicalPlan analyzed) {
        analyzed.forEach(node -> {
            for (Expression expression : node.expressions()) {
                expression.forEach(this::noteComparison);
            }
            for (SubqueryExpression subquery : node.subqueries()) {
                findComparisons(subquery.plan());
            }
        });
    }

    private void noteComparison(Expression node) {
        if (node instanceof Comparison || node instanceof In) {
            for (int i = 0; i < node.children().size(); i++) {
                int parameter = positionOf(node.child(i));
                Expression other = node.child(i == 0 ? 1 : 0);
                if (parameter >= 0 && positionOf(other) < 0) {
                    types[parameter] = (other instanceof Cast cast && cast.isImplicit() ? cast.child(0) : other).type();
                }
            }
        }
    }

    /** The parameter that an expression is, casts aside, or -1. */
    private int positionOf(Expression value) {
        if (value instanceof BoundParameter || (value instanceof Cast cast && cast.isImplicit())) {
            return positionOf(value.child(0));
        }
        return value instanceof Literal ? positions.getOrDefault(value, -1) : -1;
    }
}
