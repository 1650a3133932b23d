package dev.sinter.parser;

import dev.sinter.command.Alter;
import dev.sinter.command.AlterColumns;
import dev.sinter.command.ColumnEdit;
import dev.sinter.command.Command;
import dev.sinter.command.DefinitionChanges;
import dev.sinter.command.DescribeTable;
import dev.sinter.command.LoadData;
import dev.sinter.command.PartitionChanges;
import dev.sinter.command.SchemaName;
import dev.sinter.command.ShowCreateTable;
import dev.sinter.command.ShowPartitions;
import dev.sinter.command.ShowProperties;
import dev.sinter.command.ShowTableDetails;
import dev.sinter.command.TableName;
import dev.sinter.parser.grammar.SinterParser.ColumnCommentContext;
import dev.sinter.parser.grammar.SinterParser.CommentOnColumnsContext;
import dev.sinter.parser.grammar.SinterParser.CommentOnContext;
import dev.sinter.parser.grammar.SinterParser.DescribeTableContext;
import dev.sinter.parser.grammar.SinterParser.LoadDataContext;
import dev.sinter.parser.grammar.SinterParser.QualifiedNameContext;
import dev.sinter.parser.grammar.SinterParser.RepairTableContext;
import dev.sinter.parser.grammar.SinterParser.ReplaceTableContext;
import dev.sinter.parser.grammar.SinterParser.ShowCreateTableContext;
import dev.sinter.parser.grammar.SinterParser.ShowPartitionsContext;
import dev.sinter.parser.grammar.SinterParser.ShowPropertiesContext;
import dev.sinter.parser.grammar.SinterParser.ShowTableExtendedContext;
import dev.sinter.parser.grammar.SinterParserBaseVisitor;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** Builds the statements about one table other than CREATE, ALTER and INSERT. */
final class TableStatementBuilder extends SinterParserBaseVisitor<Command> {
    private final SqlText text;
    private final QueryBuilder queries;
    private final PartitionBuilder partitions;

    TableStatementBuilder(SqlText text, QueryBuilder queries) {
        this.text = text;
        this.queries = queries;
        this.partitions = new PartitionBuilder(text, queries);
    }

    private TableName tableName(QualifiedNameContext name) {
        return new TableName(Identifiers.parts(name), text.origin(name));
    }

    Command describe(DescribeTableContext context) {
        if (context.form != null) {
            text.expect(context.form, "JSON");
            throw text.unsupported(context, "DESCRIBE with AS JSON");
        }
        if (context.column != null && context.partitionValues() != null) {
            throw text.unsupported(context, "DESCRIBE of a column within a partition");
        }
        return new DescribeTable(
                tableName(context.table),
                context.detail != null,
                partitions.fixed(context.partitionValues()),
                context.column == null ? List.of() : Identifiers.parts(context.column));
    }

    @Override
    public Command visitReplaceTable(ReplaceTableContext context) {
        return new CreateBuilder(text, queries).replace(context.tableDefinition());
    }

    @Override
    public Command visitCommentOn(CommentOnContext context) {
        String comment = context.STRING() == null ? null : StringLiterals.read(context.stop);
        TableName name = tableName(context.qualifiedName());
        if (context.COLUMN() == null) {
            return new Alter(name, Alter.Subject.EITHER, new DefinitionChanges.SetComment(comment));
        }
        int last = name.parts().size() - 1;
        if (last == 0) {
            throw text.syntaxError(context.qualifiedName(), "Syntax error: name the column as table.column");
        }
        return new Alter(
                new TableName(name.parts().subList(0, last), name.origin()),
                Alter.Subject.EITHER,
                new AlterColumns(
                        List.of(new ColumnEdit.SetComment(List.of(name.parts().get(last)), comment))));
    }

    @Override
    public Command visitCommentOnColumns(CommentOnColumnsContext context) {
        List<ColumnEdit> edits = new ArrayList<>();
        for (ColumnCommentContext column : context.columnComment()) {
            String comment = column.STRING() == null ? null : StringLiterals.read(column.stop);
            edits.add(new ColumnEdit.SetComment(Identifiers.parts(column.qualifiedName()), comment));
        }
        return new Alter(tableName(context.qualifiedName()), Alter.Subject.EITHER, new AlterColumns(edits));
    }

    @Override
    public Command visitRepairTable(RepairTableContext context) {
        String mode = context.action == null ? "add" : Identifiers.lowerCase(context.action);
        if (!List.of("add", "drop", "sync").contains(mode)) {
            throw text.syntaxError(context, "Syntax error: expected ADD, DROP or SYNC before PARTITIONS");
        }
        return new Alter(
                tableName(context.qualifiedName()),
                Alter.Subject.EITHER,
                new PartitionChanges.Recover(!mode.equals("drop"), !mode.equals("add")));
    }

    @Override
    public Command visitLoadData(LoadDataContext context) {
        text.expect(context.data.start, "DATA");
        return new LoadData(
                StringLiterals.read(context.STRING().getSymbol()),
                tableName(context.qualifiedName()),
                context.OVERWRITE() != null,
                partitions.fixed(context.partitionValues()));
    }

    @Override
    public Command visitShowTableExtended(ShowTableExtendedContext context) {
        QualifiedNameContext schema = context.qualifiedName();
        Token pattern = context.STRING().getSymbol();
        return new ShowTableDetails(
                schema == null ? null : new SchemaName(Identifiers.parts(schema), text.origin(schema)),
                new TableName(List.of(StringLiterals.read(pattern)), text.origin(pattern, pattern)),
                partitions.fixed(context.partitionValues()));
    }

    @Override
    public Command visitShowProperties(ShowPropertiesContext context) {
        return new ShowProperties(
                tableName(context.qualifiedName()),
                context.propertyKey() == null ? null : OptionsBuilder.key(context.propertyKey()));
    }

    @Override
    public Command visitShowPartitions(ShowPartitionsContext context) {
        return new ShowPartitions(tableName(context.qualifiedName()), partitions.fixed(context.partitionValues()));
    }

    @Override
    public Command visitShowCreateTable(ShowCreateTableContext context) {
        return new ShowCreateTable(tableName(context.qualifiedName()), context.SERDE() != null);
    }
}
