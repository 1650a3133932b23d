package dev.sinter.connect.translate;

import dev.sinter.DataFrame;
import dev.sinter.Internals;
import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.SubqueryAlias;
import dev.sinter.analysis.unresolved.With;
import dev.sinter.command.Command;
import dev.sinter.command.Outcome;
import dev.sinter.command.Query;
import dev.sinter.connect.client.ClientSession;
import dev.sinter.connect.proto.Relation;
import dev.sinter.connect.proto.SQL;
import dev.sinter.connect.types.ProtoLiterals;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Expression;
import dev.sinter.parser.ParameterValues;
import dev.sinter.parser.ParsedStatement.Kind;
import dev.sinter.session.PreparedQuery;
import dev.sinter.session.StartedStatement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** SQL text with its parameters, and with the DataFrames that it names. */
public final class SqlRelations {
    private final ClientSession client;
    private final Cancellation cancellation;
    private final PreparedQuery statement;
    private final ParameterValues arguments;
    private final Map<String, DataFrame> named = new LinkedHashMap<>();

    private SqlRelations(Translation translation, SQL sql, List<Relation> references) {
        client = translation.client();
        cancellation = translation.cancellation();
        statement = client.recentQueries().prepare(sql.getQuery());
        arguments = arguments(translation, sql);
        for (Relation reference : references) {
            if (!reference.hasSubqueryAlias()) {
                throw new SinterException("42601", "A DataFrame that SQL text reads needs a name");
            }
            named.put(
                    reference.getSubqueryAlias().getAlias(),
                    translation.relation(reference.getSubqueryAlias().getInput()));
        }
    }

    /** Whether a relation is SQL text, with or without DataFrames. */
    public static boolean isSql(Relation relation) {
        return relation.hasSql() || relation.getWithRelations().getRoot().hasSql();
    }

    /** Takes a relation that {@link #isSql}. */
    public static SqlRelations of(Translation translation, Relation relation) {
        if (!isSql(relation)) {
            throw new SinterException("42601", "An SQL command needs SQL text, not " + relation.getRelTypeCase());
        }
        return relation.hasSql()
                ? new SqlRelations(translation, relation.getSql(), List.of())
                : new SqlRelations(
                        translation,
                        relation.getWithRelations().getRoot().getSql(),
                        relation.getWithRelations().getReferencesList());
    }

    public boolean isQuery() {
        return statement.statement().kind() == Kind.QUERY;
    }

    /** A relation is translated for each request that mentions it, so it must have no effect. */
    DataFrame rows() {
        if (!isQuery() && statement.statement().kind() != Kind.INSPECTION) {
            throw SinterException.unsupported(
                    "a statement that changes something as a part of a query; send it as a command");
        }
        return run();
    }

    /** Fails as a query's analysis would. */
    public void check() {
        if (named.isEmpty()) {
            statement.check(arguments, cancellation);
        } else {
            run();
        }
    }

    /** Starts a query that names no DataFrame, for a caller who reads the rows at once. */
    public StartedStatement start(Cancellation query) {
        return statement.start(arguments, query);
    }

    /** Analyzes a query, or runs a command. */
    public DataFrame run() {
        Outcome outcome = named.isEmpty()
                ? statement.outcome(arguments, cancellation)
                : isQuery() ? withDefinitions() : withViews();
        return Internals.result(client.session(), outcome);
    }

    private Outcome withDefinitions() {
        Command bound = statement.statement().bind(arguments, client.state(), cancellation);
        List<SubqueryAlias> definitions = new ArrayList<>();
        named.forEach((name, rows) -> definitions.add(new SubqueryAlias(name, List.of(), Internals.plan(rows))));
        return client.state().run(new Query(new With(definitions, false, ((Query) bound).plan())), cancellation);
    }

    /** A command has no place for a WITH clause. Clients make up names that nothing else has. */
    private Outcome withViews() {
        List<String> made = new ArrayList<>();
        try {
            named.forEach((name, rows) -> {
                rows.createTempView(name);
                made.add(name);
            });
            return client.state().run(statement.statement(), arguments, cancellation);
        } finally {
            made.forEach(client.session().catalog()::dropTempView);
        }
    }

    @SuppressWarnings("deprecation") // Clients before 4.0 send literals.
    private static ParameterValues arguments(Translation translation, SQL sql) {
        List<Expression> positional = new ArrayList<>();
        sql.getPosArgsList().forEach(value -> positional.add(ProtoLiterals.read(value)));
        sql.getPosArgumentsList()
                .forEach(value -> positional.add(Internals.operand(translation.column(value, List.of()))));
        Map<String, Expression> byName = new HashMap<>();
        sql.getArgsMap().forEach((name, value) -> byName.put(name, ProtoLiterals.read(value)));
        sql.getNamedArgumentsMap()
                .forEach((name, value) -> byName.put(name, Internals.operand(translation.column(value, List.of()))));
        return new ParameterValues(positional, byName);
    }
}
