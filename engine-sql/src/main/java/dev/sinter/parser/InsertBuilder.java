package dev.sinter.parser;

import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.UnresolvedFilter;
import dev.sinter.analysis.unresolved.UnresolvedLimit;
import dev.sinter.analysis.unresolved.UnresolvedSort;
import dev.sinter.command.Command;
import dev.sinter.command.Insert;
import dev.sinter.command.MultiInsert;
import dev.sinter.command.TableName;
import dev.sinter.parser.grammar.SinterParser.InsertionContext;
import dev.sinter.parser.grammar.SinterParser.QueryStatementContext;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;

/** Builds INSERT, alone or several after one FROM, with the WITH clause that may come first. */
final class InsertBuilder {
    private final SqlText text;
    private final QueryBuilder queries;

    InsertBuilder(SqlText text, QueryBuilder queries) {
        this.text = text;
        this.queries = queries;
    }

    Command build(QueryStatementContext statement) {
        List<Insert> inserts = new ArrayList<>();
        for (InsertionContext insertion : statement.insertion()) {
            LogicalPlan rows = queries.query(insertion.query());
            if (statement.FROM() != null) {
                rows = reading(rows, queries.from(statement.relation(), statement.lateralView()), insertion);
            }
            inserts.add(new Insert(
                    new TableName(Identifiers.parts(insertion.qualifiedName()), text.origin(insertion.qualifiedName())),
                    Identifiers.columns(insertion.columnNames()),
                    queries.with(statement.withClause(), rows),
                    insertion.OVERWRITE() != null));
        }
        return inserts.size() == 1 ? inserts.get(0) : new MultiInsert(inserts);
    }

    /** Gives a SELECT that was written without FROM its input. */
    private LogicalPlan reading(LogicalPlan query, LogicalPlan input, InsertionContext place) {
        if (query instanceof LocalRelation) {
            return input;
        }
        if (query instanceof Select
                || query instanceof UnresolvedFilter
                || query instanceof UnresolvedSort
                || query instanceof UnresolvedLimit) {
            return query.mapChildren(child -> reading(child, input, place));
        }
        throw text.syntaxError(place, "Syntax error: after FROM, INSERT takes one SELECT that has no FROM of its own");
    }
}
