package dev.sinter.parser;

import dev.sinter.analysis.unresolved.InlineTable;
import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.SubqueryAlias;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedFilter;
import dev.sinter.analysis.unresolved.UnresolvedLimit;
import dev.sinter.analysis.unresolved.UnresolvedSort;
import dev.sinter.command.Command;
import dev.sinter.command.DataSource;
import dev.sinter.command.FileReading;
import dev.sinter.command.Insert;
import dev.sinter.command.MultiInsert;
import dev.sinter.command.PartitionValue;
import dev.sinter.command.SaveFiles;
import dev.sinter.command.TableName;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.parser.grammar.SinterParser.DirectoryContext;
import dev.sinter.parser.grammar.SinterParser.InsertionContext;
import dev.sinter.parser.grammar.SinterParser.PartitionValueContext;
import dev.sinter.parser.grammar.SinterParser.QueryStatementContext;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.table.IfExists;
import dev.sinter.tree.TreeNode;
import dev.sinter.types.AtomicType;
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
            LogicalPlan rows = withDefaults(queries.query(insertion.query()));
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
                    partition(insertion),
                    Map.of()));
        }
        return inserts.size() == 1 ? inserts.get(0) : new MultiInsert(inserts);
    }

    private Command toDirectory(DirectoryContext directory, LogicalPlan rows) {
        Map<String, String> options = new OptionsBuilder(text).options(directory.optionList());
        return new SaveFiles(
                directory.path == null ? null : FileReading.path(StringLiterals.read(directory.path)),
                new DataSource(Identifiers.lowerCase(directory.format), options, List.of()),
                rows,
                IfExists.REPLACE);
    }

    private List<PartitionValue> partition(InsertionContext insertion) {
        List<PartitionValue> values = new ArrayList<>();
        if (insertion.partitionValues() != null) {
            for (PartitionValueContext column : insertion.partitionValues().partitionValue()) {
                values.add(new PartitionValue(
                        Identifiers.name(column.word()), queries.expressions().optional(column.expression())));
            }
        }
        return values;
    }

    /** No column has a default of its own, so DEFAULT in VALUES is NULL. */
    private static LogicalPlan withDefaults(LogicalPlan query) {
        if (query instanceof SubqueryAlias) {
            return query.mapChildren(InsertBuilder::withDefaults);
        }
        if (!(query instanceof InlineTable values)) {
            return query;
        }
        List<List<Expression>> rows = new ArrayList<>(values.rows().size());
        for (List<Expression> row : values.rows()) {
            rows.add(TreeNode.map(row, value -> isDefault(value) ? Literal.nullOf(AtomicType.NULL) : value));
        }
        return new InlineTable(rows).at(query.origin());
    }

    private static boolean isDefault(Expression value) {
        return value instanceof UnresolvedAttribute column
                && column.parts().size() == 1
                && column.name().equalsIgnoreCase("DEFAULT");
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
