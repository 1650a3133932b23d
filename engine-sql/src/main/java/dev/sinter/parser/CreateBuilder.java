package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.catalog.EntryName;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.catalog.TableLayout;
import dev.sinter.catalog.TableStorage;
import dev.sinter.command.Command;
import dev.sinter.command.CreateFileView;
import dev.sinter.command.CreateTable;
import dev.sinter.command.CreateTableLike;
import dev.sinter.command.CreateView;
import dev.sinter.command.DataSource;
import dev.sinter.command.DefinitionChanges;
import dev.sinter.command.NewEntry;
import dev.sinter.command.ReplaceExistingTable;
import dev.sinter.command.TableName;
import dev.sinter.parser.grammar.SinterParser;
import dev.sinter.parser.grammar.SinterParser.ClusteringContext;
import dev.sinter.parser.grammar.SinterParser.ColumnDefinitionContext;
import dev.sinter.parser.grammar.SinterParser.CreateContext;
import dev.sinter.parser.grammar.SinterParser.IfNotExistsContext;
import dev.sinter.parser.grammar.SinterParser.PartitionFieldContext;
import dev.sinter.parser.grammar.SinterParser.QualifiedNameContext;
import dev.sinter.parser.grammar.SinterParser.QueryContext;
import dev.sinter.parser.grammar.SinterParser.SchemaBindingContext;
import dev.sinter.parser.grammar.SinterParser.TableClauseContext;
import dev.sinter.parser.grammar.SinterParser.TableDefinitionContext;
import dev.sinter.parser.grammar.SinterParser.TableElementsContext;
import dev.sinter.parser.grammar.SinterParser.TransformArgumentContext;
import dev.sinter.parser.grammar.SinterParser.ViewDefinitionContext;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds CREATE TABLE, REPLACE TABLE and CREATE VIEW. An instance builds one statement. */
final class CreateBuilder {
    private static final int MAX_BUCKETS = 100_000;

    private final SqlText text;
    private final QueryBuilder queries;
    private final ColumnsBuilder columns;

    /** The columns that PARTITIONED BY declares with their types. */
    private final List<Field> partitionColumns = new ArrayList<>();

    CreateBuilder(SqlText text, QueryBuilder queries) {
        this.text = text;
        this.queries = queries;
        this.columns = new ColumnsBuilder(text, queries);
    }

    Command create(CreateContext context) {
        TableDefinitionContext table = context.tableDefinition();
        if (table == null) {
            ViewDefinitionContext view = context.viewDefinition();
            return view(view, target(context, view.qualifiedName(), view.ifNotExists()));
        }
        if (context.GLOBAL() != null) {
            throw text.syntaxError(context, "Syntax error: only a view can be GLOBAL TEMPORARY");
        }
        NewEntry target = target(context, table.table, table.ifNotExists());
        if (table.model == null) {
            return table(table, target);
        }
        TableDefinition definition = definition(table);
        if (table.query() != null || !partitionColumns.isEmpty()) {
            throw text.syntaxError(table, "Syntax error: a table that is LIKE another takes no query and no columns");
        }
        return new CreateTableLike(target, tableName(table.model), definition);
    }

    Command replace(TableDefinitionContext table) {
        if (table.ifNotExists() != null || table.model != null) {
            throw text.syntaxError(table, "Syntax error: REPLACE TABLE takes neither IF NOT EXISTS nor LIKE");
        }
        return new ReplaceExistingTable(
                table(table, new NewEntry(tableName(table.table), false, NewEntry.IfTaken.REPLACE)));
    }

    private CreateTable table(TableDefinitionContext table, NewEntry target) {
        TableDefinition definition = definition(table);
        TableElementsContext elements = table.tableElements();
        if (elements != null && table.query() != null) {
            throw text.syntaxError(elements, "A table made from a query takes its columns from it");
        }
        if (elements == null && !partitionColumns.isEmpty()) {
            throw text.syntaxError(table, "Partition columns have types only after a list of the others");
        }
        Schema schema = elements == null ? null : new Schema(columns.columns(elements, partitionColumns));
        if (schema != null && schema.size() == 0) {
            throw text.syntaxError(table, "Syntax error: a table needs a column");
        }
        return new CreateTable(
                target,
                schema,
                definition.with(columns.notes()).withConstraints(columns.constraints()),
                table.query() == null ? null : queries.query(table.query()));
    }

    private TableDefinition definition(TableDefinitionContext table) {
        TableDefinition definition = definition(table.tableClause());
        if (table.EXTERNAL() != null && definition.storage().location() == null) {
            throw text.syntaxError(table, "An EXTERNAL table needs a LOCATION");
        }
        return definition;
    }

    private Command view(ViewDefinitionContext view, NewEntry target) {
        TableDefinition definition = definition(view.tableClause());
        TableElementsContext elements = view.tableElements();
        view.schemaBinding().forEach(binding -> checkBinding(binding, text));
        if (view.query() == null) {
            if (definition.storage().provider() == null || !target.temporary()) {
                throw text.syntaxError(view, "Syntax error: a view needs AS and a query, or TEMPORARY and USING");
            }
            Schema schema = elements == null ? null : new Schema(columns.columns(elements, partitionColumns));
            if (!columns.notes().defaults().isEmpty()) {
                throw text.unsupported(view, "DEFAULT in a view");
            }
            return new CreateFileView(target, schema, DataSource.of(definition), columns.notes());
        }
        if (!definition.storage().equals(TableStorage.NONE)
                || !definition.layout().equals(TableLayout.NONE)) {
            throw text.syntaxError(view, "Syntax error: a view of a query takes no USING, OPTIONS or LOCATION");
        }
        List<String> names = elements == null ? List.of() : columns.viewColumns(elements);
        String sql = viewText(view.query(), text);
        return new CreateView(
                target,
                names,
                queries.query(view.query()),
                definition.with(columns.notes()).withViewText(sql));
    }

    /** Null if it has parameters, whose values the text would not tell. */
    static @Nullable String viewText(QueryContext query, SqlText text) {
        return text.hasMarkers(query) ? null : text.between(query.start, query.stop);
    }

    /** A view always casts its query's columns to the types that they had, which Spark calls compensation. */
    static void checkBinding(SchemaBindingContext binding, SqlText text) {
        if (binding.TYPE() != null || !binding.stop.getText().equalsIgnoreCase("COMPENSATION")) {
            throw text.unsupported(binding, text.between(binding.start, binding.stop));
        }
    }

    private NewEntry target(CreateContext context, QualifiedNameContext name, @Nullable IfNotExistsContext guard) {
        if (context.REPLACE() != null && guard != null) {
            throw text.syntaxError(guard, "Syntax error: OR REPLACE and IF NOT EXISTS exclude each other");
        }
        NewEntry.IfTaken ifTaken = context.REPLACE() != null
                ? NewEntry.IfTaken.REPLACE
                : guard != null ? NewEntry.IfTaken.SKIP : NewEntry.IfTaken.FAIL;
        if (context.GLOBAL() != null) {
            return new NewEntry(tableName(name), EntryName.Lifetime.GLOBAL_TEMPORARY, ifTaken);
        }
        return new NewEntry(tableName(name), context.TEMPORARY() != null, ifTaken);
    }

    private TableName tableName(QualifiedNameContext name) {
        return new TableName(Identifiers.parts(name), text.origin(name));
    }

    private TableDefinition definition(List<TableClauseContext> written) {
        if (written.isEmpty()) {
            return TableDefinition.NONE;
        }
        Map<Integer, TableClauseContext> clauses = new HashMap<>();
        for (TableClauseContext clause : written) {
            if (clauses.put(clause.start.getType(), clause) != null) {
                throw text.syntaxError(clause, "Syntax error: " + clause.start.getText() + " is given twice");
            }
            if (clause.collation != null) {
                try {
                    TypeBuilder.checkCollation(clause.collation);
                } catch (SinterException e) {
                    throw e.at(text.origin(clause));
                }
            }
        }
        TableDefinition definition = TableDefinition.NONE
                .with(new StorageBuilder(text).build(clauses))
                .with(layout(clauses));
        TableClauseContext properties = clauses.get(SinterParser.TBLPROPERTIES);
        if (properties != null) {
            definition = new DefinitionChanges.SetProperties(
                            new OptionsBuilder(text).properties(properties.optionList()))
                    .addTo(definition);
        }
        TableClauseContext comment = clauses.get(SinterParser.COMMENT);
        return comment == null ? definition : definition.withComment(StringLiterals.read(comment.STRING()));
    }

    private TableLayout layout(Map<Integer, TableClauseContext> clauses) {
        TableClauseContext partitioned = clauses.get(SinterParser.PARTITIONED);
        TableClauseContext bucketed = clauses.get(SinterParser.CLUSTERED);
        TableClauseContext clustered = clauses.get(SinterParser.CLUSTER);
        TableClauseContext skewed = clauses.get(SinterParser.SKEWED);
        List<TableLayout.PartitionField> fields = new ArrayList<>();
        if (partitioned != null) {
            partitioned.partitionField().forEach(field -> fields.add(partitionField(field)));
        }
        // Spark's SHOW CREATE TABLE writes CLUSTER BY so.
        boolean onlyClusters = clustered == null
                && fields.size() == 1
                && "cluster_by".equals(fields.get(0).transform());
        List<String> clustering = onlyClusters ? fields.remove(0).columns() : List.of();
        return new TableLayout(
                List.copyOf(fields),
                bucketed == null ? null : buckets(bucketed),
                clustered == null ? clustering : clustering(clustered.clustering(), text),
                skewed == null ? null : text.between(skewed.start, skewed.stop));
    }

    /** The columns of CLUSTER BY. With NONE there are none, and with AUTO none yet. */
    static List<String> clustering(ClusteringContext clause, SqlText text) {
        if (clause.IDENTIFIER() != null && !clause.getText().equalsIgnoreCase("AUTO")) {
            text.expect(clause.start, "NONE");
        }
        List<String> names = new ArrayList<>();
        for (QualifiedNameContext column : clause.qualifiedName()) {
            if (!column.word().isEmpty()) {
                throw text.unsupported(column, "CLUSTER BY the field of a struct");
            }
            names.add(Identifiers.name(column));
        }
        return names;
    }

    private TableLayout.PartitionField partitionField(PartitionFieldContext field) {
        ColumnDefinitionContext column = field.columnDefinition();
        if (column != null) {
            if (column.type() != null || !column.columnOption().isEmpty()) {
                partitionColumns.add(columns.column(column));
            }
            return TableLayout.PartitionField.of(Identifiers.name(column));
        }
        List<String> constants = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (TransformArgumentContext argument : field.transformArgument()) {
            if (argument.word() != null) {
                names.add(Identifiers.name(argument));
            } else {
                constants.add(argument.getText());
            }
        }
        if (names.isEmpty()) {
            throw text.syntaxError(field, "Syntax error: a partition transform needs a column");
        }
        String transform = Identifiers.lowerCase(field.transform);
        return transform.equals("identity") && field.transformArgument().size() == 1
                ? TableLayout.PartitionField.of(names.get(0))
                : new TableLayout.PartitionField(transform, List.copyOf(constants), List.copyOf(names));
    }

    private TableLayout.Buckets buckets(TableClauseContext clause) {
        int count = (int) text.wholeNumber(clause.NUMBER().getSymbol(), MAX_BUCKETS);
        if (count == 0) {
            throw text.syntaxError(clause, "A table has at least one bucket");
        }
        List<String> sorted = new ArrayList<>();
        clause.bucketOrder().forEach(order -> sorted.add(Identifiers.name(order)));
        return new TableLayout.Buckets(count, Identifiers.columns(clause.columnNames()), sorted);
    }
}
