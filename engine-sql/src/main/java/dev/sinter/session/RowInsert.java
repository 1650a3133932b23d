package dev.sinter.session;

import dev.sinter.analysis.unresolved.BoundParameter;
import dev.sinter.analysis.unresolved.InlineTable;
import dev.sinter.cast.StoreAssignment;
import dev.sinter.command.BatchInsert;
import dev.sinter.command.Insert;
import dev.sinter.context.Cancellation;
import dev.sinter.context.Dialect;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Coalesce;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.parser.ParameterValues;
import dev.sinter.parser.ParsedStatement;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.Project;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code INSERT INTO t [(columns)] VALUES (?, ...)} with nothing but parameters, which can take many rows at once. */
public final class RowInsert {
    private final SessionState session;
    private final ParsedStatement statement;
    private final Insert insert;

    private RowInsert(SessionState session, ParsedStatement statement, Insert insert) {
        this.session = session;
        this.statement = statement;
        this.insert = insert;
    }

    /** Null for any other statement. */
    public static @Nullable RowInsert of(SessionState session, ParsedStatement statement) {
        if (statement.dependsOnValues()) {
            return null;
        }
        List<Literal> nulls = Collections.nCopies(statement.parameterCount(), Literal.nullOf(AtomicType.NULL));
        return statement.bind(ParameterValues.of(nulls), session) instanceof Insert insert
                        && !insert.overwrite()
                        && insert.partition().isEmpty()
                        && insert.clauses().equals(Insert.Clauses.NONE)
                        && insert.query() instanceof InlineTable values
                        && values.rows().size() == 1
                        && values.rows().get(0).size() == nulls.size()
                        && values.rows().get(0).stream().allMatch(BoundParameter.class::isInstance)
                ? new RowInsert(session, statement, insert)
                : null;
    }

    public ParsedStatement statement() {
        return statement;
    }

    /** The type of each parameter's column in the table as it is now, or void where there is no such column. */
    public List<DataType> columnTypes() {
        List<DataType> types = new ArrayList<>(insert.storedTypes(insert.targetSchema(session)));
        while (types.size() < statement.parameterCount()) {
            types.add(AtomicType.NULL);
        }
        return types;
    }

    /**
     * Does at once what the statement would do for each row.
     *
     * @param sources for each parameter, the columns of {@code rows} that hold its values: one for each type in which
     *     they were given, of which at most one is not NULL in a row
     */
    public void insertAll(LocalRelation rows, List<List<Attribute>> sources, Cancellation cancellation) {
        List<DataType> types = columnTypes();
        List<NamedExpression> values = new ArrayList<>();
        for (int i = 0; i < sources.size(); i++) {
            values.add(new Alias(merged(sources.get(i), types.get(i)), "col" + (i + 1)));
        }
        Insert all = new Insert(insert.target(), insert.columns(), new Project(values, rows), false);
        session.run(new BatchInsert(all), statement.provenance(), cancellation);
    }

    /** A source that cannot be stored is passed on as it is, for the INSERT to refuse. */
    private Expression merged(List<Attribute> sources, DataType column) {
        if (sources.isEmpty()) {
            return Literal.nullOf(AtomicType.NULL);
        }
        Dialect dialect = session.settings().dialect();
        List<Expression> casts = new ArrayList<>();
        for (Attribute source : sources) {
            if (sources.size() == 1 || !StoreAssignment.allows(source.type(), column, dialect)) {
                return source;
            }
            casts.add(StoreAssignment.cast(source, column, dialect));
        }
        return new Coalesce(casts);
    }
}
