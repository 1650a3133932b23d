package dev.sinter.parser;

import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.UnresolvedFilter;
import dev.sinter.analysis.unresolved.UnresolvedLimit;
import dev.sinter.analysis.unresolved.UnresolvedSort;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.catalog.TableStorage;
import dev.sinter.command.Command;
import dev.sinter.command.DataSource;
import dev.sinter.command.FileReading;
import dev.sinter.command.Insert;
import dev.sinter.command.MultiInsert;
import dev.sinter.command.SaveFiles;
import dev.sinter.command.TableName;
import dev.sinter.parser.grammar.SinterParser.DirectoryContext;
import dev.sinter.parser.grammar.SinterParser.InsertionContext;
import dev.sinter.parser.grammar.SinterParser.QueryStatementContext;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.table.IfExists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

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
            if (insertion.directory() != null) {
                if (statement.insertion().size() > 1 || insertion.INTO() != null) {
                    throw text.unsupported(insertion, "DIRECTORY, other than in a single INSERT OVERWRITE");
                }
                return toDirectory(insertion.directory(), queries.with(statement.withClause(), rows));
            }
            inserts.add(new Insert(
                    new TableName(Identifiers.parts(insertion.qualifiedName()), text.origin(insertion.qualifiedName())),
                    Identifiers.columns(insertion.columnNames()),
                    queries.with(statement.withClause(), rows),
                    insertion.OVERWRITE() != null,
                    new PartitionBuilder(text, queries).some(insertion.partitionValues()),
                    Map.of(),
                    clauses(insertion)));
        }
        return inserts.size() == 1 ? inserts.get(0) : new MultiInsert(inserts);
    }

    private Command toDirectory(DirectoryContext directory, LogicalPlan rows) {
        if (directory.format == null) {
            String path = StringLiterals.read(directory.path);
            TableStorage storage = new StorageBuilder(text).hive(directory.rowFormat(), directory.storedAs(), path);
            return new SaveFiles(null, DataSource.of(TableDefinition.NONE.with(storage)), rows, IfExists.REPLACE);
        }
        Map<String, String> options = new OptionsBuilder(text).options(directory.optionList());
        return new SaveFiles(
                directory.path == null ? null : FileReading.path(StringLiterals.read(directory.path)),
                new DataSource(Identifiers.lowerCase(directory.format), options, List.of()),
                rows,
                IfExists.REPLACE);
    }

    private Insert.Clauses clauses(InsertionContext insertion) {
        if (insertion.ifNotExists() != null && insertion.OVERWRITE() == null) {
            throw text.syntaxError(insertion.ifNotExists(), "Syntax error: only INSERT OVERWRITE takes IF NOT EXISTS");
        }
        if (insertion.replaced != null && (insertion.OVERWRITE() != null || insertion.partitionValues() != null)) {
            throw text.syntaxError(insertion.replaced, "Syntax error: REPLACE WHERE takes no OVERWRITE or PARTITION");
        }
        return new Insert.Clauses(
                insertion.NAME() != null,
                insertion.ifNotExists() != null,
                queries.expressions().optional(insertion.replaced));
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
