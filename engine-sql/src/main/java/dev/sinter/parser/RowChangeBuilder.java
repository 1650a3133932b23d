package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.MergeClause;
import dev.sinter.analysis.unresolved.MergeClause.Assignment;
import dev.sinter.analysis.unresolved.MergeClause.Rows;
import dev.sinter.analysis.unresolved.With;
import dev.sinter.command.ChangeRows;
import dev.sinter.command.Command;
import dev.sinter.command.TableName;
import dev.sinter.expression.Literal;
import dev.sinter.parser.grammar.SinterParser.AssignmentContext;
import dev.sinter.parser.grammar.SinterParser.ChangedTableContext;
import dev.sinter.parser.grammar.SinterParser.ExpressionContext;
import dev.sinter.parser.grammar.SinterParser.MergeClauseContext;
import dev.sinter.parser.grammar.SinterParser.QualifiedNameContext;
import dev.sinter.parser.grammar.SinterParser.RowChangeContext;
import dev.sinter.parser.grammar.SinterParser.WithClauseContext;
import dev.sinter.plan.LocalRelation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Builds UPDATE, DELETE and MERGE, with the WITH clause that may come first. */
final class RowChangeBuilder {
    private final SqlText text;
    private final QueryBuilder queries;

    RowChangeBuilder(SqlText text, QueryBuilder queries) {
        this.text = text;
        this.queries = queries;
    }

    Command build(RowChangeContext change, @Nullable WithClauseContext with) {
        if (change.evolution != null) {
            text.expect(change.evolution, "EVOLUTION");
        }
        ChangedTableContext table = change.changedTable();
        ParserRuleContext alias = table.word() != null ? table.word() : table.bareAlias();
        List<MergeClause> clauses = new ArrayList<>();
        if (change.MERGE() == null) {
            clauses.add(new MergeClause(
                    Rows.MATCHED,
                    null,
                    change.DELETE() != null,
                    assignments(change.assignment()),
                    text.origin(change)));
        }
        for (MergeClauseContext written : change.mergeClause()) {
            MergeClause clause = clause(written);
            if (!clauses.isEmpty() && clauses.get(clauses.size() - 1).rows().compareTo(clause.rows()) > 0) {
                throw text.syntaxError(
                        written,
                        "Syntax error: the order is WHEN MATCHED, WHEN NOT MATCHED, WHEN NOT MATCHED BY SOURCE");
            }
            clauses.add(clause);
        }
        return new ChangeRows(
                new TableName(Identifiers.parts(table.qualifiedName()), text.origin(table.qualifiedName())),
                alias == null ? null : Identifiers.name(alias),
                change.MERGE() == null ? null : queries.relation(change.relationPrimary()),
                change.expression() == null
                        ? Literal.TRUE
                        : queries.expressions().expression(change.expression()),
                clauses,
                with == null ? null : (With) queries.with(with, LocalRelation.oneRow()),
                change.evolution != null);
    }

    private MergeClause clause(MergeClauseContext clause) {
        text.expect(clause.matched, "MATCHED");
        Rows rows = clause.NOT() == null ? Rows.MATCHED : Rows.NOT_MATCHED;
        if (clause.side != null) {
            String side = clause.side.getText().toUpperCase(Locale.ROOT);
            if (rows == Rows.MATCHED || !(side.equals("SOURCE") || side.equals("TARGET"))) {
                throw text.syntaxError(
                        clause, "Syntax error: expected MATCHED, or NOT MATCHED [BY SOURCE | BY TARGET]");
            }
            rows = side.equals("SOURCE") ? Rows.NOT_MATCHED_BY_SOURCE : rows;
        }
        if ((clause.INSERT() != null) != (rows == Rows.NOT_MATCHED)) {
            throw text.syntaxError(
                    clause,
                    "Syntax error: " + rows.sql() + " takes "
                            + (rows == Rows.NOT_MATCHED ? "INSERT" : "UPDATE or DELETE"));
        }
        if (clause.all != null && rows == Rows.NOT_MATCHED_BY_SOURCE) {
            throw text.syntaxError(clause, "Syntax error: " + rows.sql() + " has no source row for SET * to read");
        }
        return new MergeClause(
                rows,
                queries.expressions().optional(clause.condition),
                clause.DELETE() != null,
                clause.INSERT() != null ? inserted(clause) : assignments(clause.assignment()),
                text.origin(clause));
    }

    private List<Assignment> inserted(MergeClauseContext clause) {
        List<QualifiedNameContext> names = clause.qualifiedName();
        if (!names.isEmpty() && names.size() != clause.values.size()) {
            throw new SinterException(
                            "21S01",
                            "INSERT names " + names.size() + " columns, but has " + clause.values.size() + " values")
                    .at(text.origin(clause));
        }
        List<Assignment> assignments = new ArrayList<>();
        for (ExpressionContext value : clause.values) {
            QualifiedNameContext name = names.isEmpty() ? null : names.get(assignments.size());
            assignments.add(new Assignment(
                    name == null ? List.of() : Identifiers.parts(name),
                    queries.expressions().expression(value),
                    text.origin(name == null ? value : name)));
        }
        return assignments;
    }

    private List<Assignment> assignments(List<AssignmentContext> written) {
        List<Assignment> assignments = new ArrayList<>();
        for (AssignmentContext each : written) {
            assignments.add(new Assignment(
                    Identifiers.parts(each.qualifiedName()),
                    queries.expressions().expression(each.expression()),
                    text.origin(each)));
        }
        return assignments;
    }
}
