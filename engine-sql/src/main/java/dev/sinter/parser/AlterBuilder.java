package dev.sinter.parser;

import dev.sinter.command.Alter;
import dev.sinter.command.AlterColumns;
import dev.sinter.command.Alteration;
import dev.sinter.command.Altering;
import dev.sinter.command.ColumnEdit;
import dev.sinter.command.Command;
import dev.sinter.command.DefinitionChanges;
import dev.sinter.command.PartitionChanges;
import dev.sinter.command.Rename;
import dev.sinter.command.TableName;
import dev.sinter.parser.grammar.SinterParser.AddColumnsContext;
import dev.sinter.parser.grammar.SinterParser.AddConstraintContext;
import dev.sinter.parser.grammar.SinterParser.AddPartitionsContext;
import dev.sinter.parser.grammar.SinterParser.AlterColumnsContext;
import dev.sinter.parser.grammar.SinterParser.AlterContext;
import dev.sinter.parser.grammar.SinterParser.AlterationContext;
import dev.sinter.parser.grammar.SinterParser.BindSchemaContext;
import dev.sinter.parser.grammar.SinterParser.ClusterByContext;
import dev.sinter.parser.grammar.SinterParser.ColumnChangeContext;
import dev.sinter.parser.grammar.SinterParser.ColumnPlaceContext;
import dev.sinter.parser.grammar.SinterParser.DropColumnsContext;
import dev.sinter.parser.grammar.SinterParser.DropConstraintContext;
import dev.sinter.parser.grammar.SinterParser.DropPartitionsContext;
import dev.sinter.parser.grammar.SinterParser.NewColumnContext;
import dev.sinter.parser.grammar.SinterParser.NewPartitionContext;
import dev.sinter.parser.grammar.SinterParser.QualifiedNameContext;
import dev.sinter.parser.grammar.SinterParser.RecoverPartitionsContext;
import dev.sinter.parser.grammar.SinterParser.RenameColumnContext;
import dev.sinter.parser.grammar.SinterParser.RenamePartitionContext;
import dev.sinter.parser.grammar.SinterParser.RenameToContext;
import dev.sinter.parser.grammar.SinterParser.ReplaceQueryContext;
import dev.sinter.parser.grammar.SinterParser.SetLocationContext;
import dev.sinter.parser.grammar.SinterParser.SetPropertiesContext;
import dev.sinter.parser.grammar.SinterParser.SetSerdeContext;
import dev.sinter.parser.grammar.SinterParser.UnsetPropertiesContext;
import dev.sinter.parser.grammar.SinterParserBaseVisitor;
import dev.sinter.types.Field;
import java.util.ArrayList;
import java.util.List;

/** Builds ALTER TABLE and ALTER VIEW. */
final class AlterBuilder extends SinterParserBaseVisitor<Alteration> {
    private final SqlText text;
    private final QueryBuilder queries;
    private final PartitionBuilder partitions;

    AlterBuilder(SqlText text, QueryBuilder queries) {
        this.text = text;
        this.queries = queries;
        this.partitions = new PartitionBuilder(text, queries);
    }

    Command build(AlterContext context) {
        TableName target = tableName(context.qualifiedName());
        AlterationContext change = context.alteration();
        boolean view = context.VIEW() != null;
        if (change instanceof RenameToContext rename) {
            return new Rename(target, tableName(rename.qualifiedName()), view);
        }
        boolean forViews = change instanceof ReplaceQueryContext || change instanceof BindSchemaContext;
        boolean forBoth = change instanceof SetPropertiesContext || change instanceof UnsetPropertiesContext;
        if (!forBoth && view != forViews) {
            throw text.syntaxError(change, "Syntax error: only ALTER " + (view ? "TABLE" : "VIEW") + " takes this");
        }
        return new Alter(target, view ? Alter.Subject.VIEW : Alter.Subject.TABLE, change.accept(this));
    }

    private TableName tableName(QualifiedNameContext name) {
        return new TableName(Identifiers.parts(name), text.origin(name));
    }

    @Override
    public Alteration visitRenameColumn(RenameColumnContext context) {
        return new AlterColumns(List.of(
                new ColumnEdit.Relabel(Identifiers.parts(context.qualifiedName()), Identifiers.name(context.word()))));
    }

    @Override
    public Alteration visitAddColumns(AddColumnsContext context) {
        List<ColumnEdit> edits = new ArrayList<>();
        context.newColumn().forEach(column -> edits.add(added(column, Identifiers.parts(column.qualifiedName()))));
        return new AlterColumns(edits);
    }

    private ColumnEdit.Add added(NewColumnContext column, List<String> path) {
        ColumnsBuilder columns = new ColumnsBuilder(text, queries);
        Field field = columns.column(path, column.type(), column.columnOption());
        if (!columns.constraints().isEmpty()) {
            throw text.unsupported(column, "a constraint within a change of columns; use ADD CONSTRAINT");
        }
        return new ColumnEdit.Add(
                path, field, columns.notes(), column.columnPlace() == null ? null : place(column.columnPlace()));
    }

    private static ColumnEdit.Place place(ColumnPlaceContext place) {
        return new ColumnEdit.Place(place.word() == null ? null : Identifiers.name(place.word()));
    }

    @Override
    public Alteration visitDropColumns(DropColumnsContext context) {
        List<ColumnEdit> edits = new ArrayList<>();
        for (QualifiedNameContext column : context.qualifiedName()) {
            edits.add(new ColumnEdit.Remove(Identifiers.parts(column), context.IF() != null));
        }
        return new AlterColumns(edits);
    }

    @Override
    public Alteration visitAlterColumns(AlterColumnsContext context) {
        List<ColumnEdit> edits = new ArrayList<>();
        for (ColumnChangeContext change : context.columnChange()) {
            List<String> path = Identifiers.parts(change.qualifiedName());
            if (change.newColumn() == null) {
                edits.add(edit(change, path));
            } else if (context.columnChange().size() > 1) {
                throw text.syntaxError(change, "Syntax error: CHANGE states one column anew at a time");
            } else {
                addRestated(change.newColumn(), path, edits);
            }
        }
        return new AlterColumns(edits);
    }

    private ColumnEdit edit(ColumnChangeContext change, List<String> path) {
        if (change.type() != null) {
            return new ColumnEdit.Retype(path, new TypeBuilder(text).column("", change.type(), true));
        }
        if (change.COMMENT() != null) {
            return new ColumnEdit.SetComment(path, StringLiterals.read(change.stop));
        }
        if (change.columnPlace() != null) {
            return new ColumnEdit.Move(path, place(change.columnPlace()));
        }
        if (change.NULL() != null) {
            return new ColumnEdit.SetNullable(path, change.DROP() != null);
        }
        return new ColumnEdit.SetDefault(
                path,
                change.DROP() != null ? null : new ColumnsBuilder(text, queries).sql(change.expression(), "DEFAULT"));
    }

    /** What the new statement of a column leaves out stays as it is. */
    private void addRestated(NewColumnContext column, List<String> path, List<ColumnEdit> edits) {
        ColumnEdit.Add stated = added(column, path);
        edits.add(new ColumnEdit.Retype(path, stated.field()));
        stated.notes().comments().forEach((key, comment) -> edits.add(new ColumnEdit.SetComment(key, comment)));
        stated.notes().defaults().values().forEach(sql -> edits.add(new ColumnEdit.SetDefault(path, sql)));
        if (!stated.field().nullable()) {
            edits.add(new ColumnEdit.SetNullable(path, false));
        }
        if (stated.place() != null) {
            edits.add(new ColumnEdit.Move(path, stated.place()));
        }
        List<String> next = Identifiers.parts(column.qualifiedName());
        String name = next.get(next.size() - 1);
        if (!name.equalsIgnoreCase(path.get(path.size() - 1))) {
            edits.add(new ColumnEdit.Relabel(path, name));
        }
    }

    @Override
    public Alteration visitSetProperties(SetPropertiesContext context) {
        return new DefinitionChanges.SetProperties(new OptionsBuilder(text).properties(context.optionList()));
    }

    @Override
    public Alteration visitUnsetProperties(UnsetPropertiesContext context) {
        return new DefinitionChanges.UnsetProperties(
                context.propertyKey().stream().map(OptionsBuilder::key).toList());
    }

    @Override
    public Alteration visitSetLocation(SetLocationContext context) {
        String location = StringLiterals.read(context.stop);
        return context.partitionValues() == null
                ? new DefinitionChanges.SetLocation(location)
                : new PartitionChanges.Move(
                        new PartitionChanges.Placed(partitions.fixed(context.partitionValues()), location));
    }

    @Override
    public Alteration visitSetSerde(SetSerdeContext context) {
        if (context.partitionValues() != null) {
            throw text.unsupported(context, "a SerDe or its properties for one partition");
        }
        return new DefinitionChanges.SetSerde(
                context.STRING() == null
                        ? null
                        : StringLiterals.read(context.STRING().getSymbol()),
                new OptionsBuilder(text).options(context.optionList()));
    }

    @Override
    public Alteration visitRenamePartition(RenamePartitionContext context) {
        return new PartitionChanges.Relabel(
                partitions.fixed(context.partitionValues(0)), partitions.fixed(context.partitionValues(1)));
    }

    @Override
    public Alteration visitAddPartitions(AddPartitionsContext context) {
        List<PartitionChanges.Placed> added = new ArrayList<>();
        for (NewPartitionContext partition : context.newPartition()) {
            added.add(new PartitionChanges.Placed(
                    partitions.fixed(partition.partitionValues()),
                    partition.STRING() == null ? null : StringLiterals.read(partition.stop)));
        }
        return new PartitionChanges.Add(added, context.ifNotExists() != null);
    }

    @Override
    public Alteration visitDropPartitions(DropPartitionsContext context) {
        return new PartitionChanges.Remove(
                context.partitionValues().stream().map(partitions::fixed).toList(), context.IF() != null);
    }

    @Override
    public Alteration visitRecoverPartitions(RecoverPartitionsContext context) {
        return new PartitionChanges.Recover(true, false);
    }

    @Override
    public Alteration visitClusterBy(ClusterByContext context) {
        return new DefinitionChanges.ClusterBy(CreateBuilder.clustering(context.clustering(), text));
    }

    @Override
    public Alteration visitAddConstraint(AddConstraintContext context) {
        return new DefinitionChanges.AddConstraint(
                new ColumnsBuilder(text, queries).constraint(context.constraint(), null),
                Identifiers.columns(context.constraint().own));
    }

    @Override
    public Alteration visitDropConstraint(DropConstraintContext context) {
        if (context.reach != null && !context.reach.getText().equalsIgnoreCase("RESTRICT")) {
            text.expect(context.reach, "CASCADE");
        }
        return new DefinitionChanges.DropConstraint(Identifiers.name(context.word()), context.IF() != null);
    }

    @Override
    public Alteration visitBindSchema(BindSchemaContext context) {
        CreateBuilder.checkBinding(context.schemaBinding(), text);
        return Altering::entry;
    }

    @Override
    public Alteration visitReplaceQuery(ReplaceQueryContext context) {
        return new DefinitionChanges.ReplaceQuery(
                queries.query(context.query()), CreateBuilder.viewText(context.query(), text));
    }
}
