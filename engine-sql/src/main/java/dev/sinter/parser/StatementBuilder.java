package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.command.AnalyzeTable;
import dev.sinter.command.BackUpDatabase;
import dev.sinter.command.CacheTable;
import dev.sinter.command.CheckpointDatabase;
import dev.sinter.command.Command;
import dev.sinter.command.Describe;
import dev.sinter.command.DescribeFunction;
import dev.sinter.command.Drop;
import dev.sinter.command.DropFunction;
import dev.sinter.command.Explain;
import dev.sinter.command.ExplainAnalyze;
import dev.sinter.command.ExplainMode;
import dev.sinter.command.Query;
import dev.sinter.command.RefreshFunction;
import dev.sinter.command.RefreshTable;
import dev.sinter.command.SchemaName;
import dev.sinter.command.ShowFunctions;
import dev.sinter.command.ShowMemory;
import dev.sinter.command.ShowTableSizes;
import dev.sinter.command.ShowTables;
import dev.sinter.command.TableName;
import dev.sinter.command.Truncate;
import dev.sinter.command.UncacheTable;
import dev.sinter.command.Write;
import dev.sinter.parser.grammar.SinterParser;
import dev.sinter.parser.grammar.SinterParser.AnalyzeContext;
import dev.sinter.parser.grammar.SinterParser.CacheContext;
import dev.sinter.parser.grammar.SinterParser.CreateContext;
import dev.sinter.parser.grammar.SinterParser.DescribeFileContext;
import dev.sinter.parser.grammar.SinterParser.DescribeFunctionContext;
import dev.sinter.parser.grammar.SinterParser.DescribeQueryContext;
import dev.sinter.parser.grammar.SinterParser.DescribeTableContext;
import dev.sinter.parser.grammar.SinterParser.DropContext;
import dev.sinter.parser.grammar.SinterParser.ExplainContext;
import dev.sinter.parser.grammar.SinterParser.QualifiedNameContext;
import dev.sinter.parser.grammar.SinterParser.QueryStatementContext;
import dev.sinter.parser.grammar.SinterParser.RefreshContext;
import dev.sinter.parser.grammar.SinterParser.ResetContext;
import dev.sinter.parser.grammar.SinterParser.SetContext;
import dev.sinter.parser.grammar.SinterParser.ShowFunctionsContext;
import dev.sinter.parser.grammar.SinterParser.ShowMemoryContext;
import dev.sinter.parser.grammar.SinterParser.ShowTablesContext;
import dev.sinter.parser.grammar.SinterParser.StatementContext;
import dev.sinter.parser.grammar.SinterParser.TruncateContext;
import dev.sinter.parser.grammar.SinterParser.UncacheContext;
import dev.sinter.parser.grammar.SinterParserBaseVisitor;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Builds commands. */
final class StatementBuilder extends SinterParserBaseVisitor<Command> {
    private final SqlText text;
    private final QueryBuilder queries;

    StatementBuilder(SqlText text, ZoneId zone) {
        this.text = text;
        this.queries = new QueryBuilder(text, zone);
    }

    Command statement(StatementContext context) {
        return context.accept(this);
    }

    @Override
    public Command visitQueryStatement(QueryStatementContext context) {
        if (context.rowChange() != null) {
            return new RowChangeBuilder(text, queries).build(context.rowChange(), context.withClause());
        }
        return context.queryBody() == null
                ? new InsertBuilder(text, queries).build(context)
                : new Query(queries.with(context.withClause(), queries.body(context.queryBody())));
    }

    @Override
    public Command visitSchemaStatement(SinterParser.SchemaStatementContext context) {
        return context.getChild(0).accept(new SchemaStatementBuilder(text));
    }

    @Override
    public Command visitDescribeFunction(DescribeFunctionContext context) {
        List<Token> words = new ArrayList<>();
        for (int i = 2; i < context.getChildCount(); i++) {
            words.add(((TerminalNode) context.getChild(i)).getSymbol());
        }
        boolean extended = words.size() > 1 && words.get(0).getText().equalsIgnoreCase("EXTENDED");
        String name = text.between(words.get(extended ? 1 : 0), context.stop);
        return new DescribeFunction(name.replaceAll("^(['\"])(.*)\\1$", "$2").replace("`", ""), extended);
    }

    @Override
    public Command visitShowFunctions(ShowFunctionsContext context) {
        String scope = context.scope == null ? "ALL" : context.scope.getText().toUpperCase(Locale.ROOT);
        if (!List.of("ALL", "SYSTEM", "USER").contains(scope)) {
            throw text.syntaxError(context, "Syntax error: expected ALL, SYSTEM or USER before FUNCTIONS");
        }
        List<String> schema = context.schema == null ? null : Identifiers.parts(context.schema);
        String pattern = context.STRING() == null ? "*" : StringLiterals.read(context.stop);
        if (context.pattern != null) {
            List<String> name = Identifiers.parts(context.pattern);
            pattern = name.remove(name.size() - 1);
            schema = name.isEmpty() ? schema : name;
        }
        return new ShowFunctions(!scope.equals("USER"), !scope.equals("SYSTEM"), schema, pattern);
    }

    @Override
    public Command visitDropFunction(SinterParser.DropFunctionContext context) {
        return new DropFunction(tableName(context.qualifiedName()), context.TEMPORARY() != null, context.IF() != null);
    }

    @Override
    public Command visitCheckpoint(SinterParser.CheckpointContext context) {
        return new CheckpointDatabase(context.PURGE() != null);
    }

    @Override
    public Command visitBackup(SinterParser.BackupContext context) {
        if (context.SCHEMA() != null) {
            text.expect(context.SCHEMA().getSymbol(), "DATABASE");
        }
        return new BackUpDatabase(StringLiterals.read(context.path));
    }

    @Override
    public Command visitRefreshFunction(SinterParser.RefreshFunctionContext context) {
        return new RefreshFunction(tableName(context.qualifiedName()));
    }

    @Override
    public Command visitCreate(CreateContext context) {
        if (context.functionDefinition() != null) {
            return new RoutineBuilder(text, queries).create(context, context.functionDefinition());
        }
        return new CreateBuilder(text, queries).create(context);
    }

    @Override
    public Command visitTableStatement(SinterParser.TableStatementContext context) {
        return context.getChild(0).accept(new TableStatementBuilder(text, queries));
    }

    @Override
    public Command visitMaintenanceStatement(SinterParser.MaintenanceStatementContext context) {
        return context.maintenance().accept(new MaintenanceBuilder(text, queries));
    }

    @Override
    public Command visitTransactionStatement(SinterParser.TransactionStatementContext context) {
        return new TransactionBuilder(text).build(context.transactionControl());
    }

    private TableName tableName(QualifiedNameContext name) {
        return new TableName(Identifiers.parts(name), text.origin(name));
    }

    @Override
    public Command visitRefresh(RefreshContext context) {
        return new RefreshTable(tableName(context.qualifiedName()));
    }

    @Override
    public Command visitDescribeFile(DescribeFileContext context) {
        return new Describe(new OptionsBuilder(text).file(context.path, context.optionList(), context));
    }

    @Override
    public Command visitCopy(SinterParser.CopyContext context) {
        return new CopyBuilder(text, queries).build(context);
    }

    @Override
    public Command visitAlter(SinterParser.AlterContext context) {
        return new AlterBuilder(text, queries).build(context);
    }

    @Override
    public Command visitAnalyze(AnalyzeContext context) {
        return new AnalyzeTable(
                tableName(context.qualifiedName()),
                new PartitionBuilder(text, queries).some(context.partitionValues()));
    }

    @Override
    public Command visitShowTables(ShowTablesContext context) {
        String pattern = context.STRING() == null ? "*" : StringLiterals.read(context.stop);
        if (context.detail == null) {
            QualifiedNameContext name = context.qualifiedName();
            SchemaName schema = name == null ? null : new SchemaName(Identifiers.parts(name), text.origin(name));
            return new ShowTables(context.VIEWS() != null, schema, pattern);
        }
        if (context.qualifiedName() != null) {
            throw SinterException.unsupported("this form of SHOW");
        }
        requireShown(context.detail.getText(), "EXTENDED");
        return new ShowTableSizes(pattern);
    }

    @Override
    public Command visitShowMemory(ShowMemoryContext context) {
        requireShown(context.IDENTIFIER().getText(), "MEMORY");
        return new ShowMemory();
    }

    private static void requireShown(String word, String expected) {
        if (!word.equalsIgnoreCase(expected)) {
            throw SinterException.unsupported("this form of SHOW");
        }
    }

    @Override
    public Command visitDescribeTable(DescribeTableContext context) {
        return new TableStatementBuilder(text, queries).describe(context);
    }

    @Override
    public Command visitDescribeQuery(DescribeQueryContext context) {
        return new Describe(queries.query(context.query()));
    }

    @Override
    public Command visitTruncate(TruncateContext context) {
        return new Truncate(
                tableName(context.qualifiedName()),
                new PartitionBuilder(text, queries).fixed(context.partitionValues()));
    }

    @Override
    public Command visitDrop(DropContext context) {
        return new Drop(tableName(context.qualifiedName()), context.VIEW() != null, context.IF() != null);
    }

    /** The only option that Spark takes here is its storage level, and there is one level. */
    @Override
    public Command visitCache(CacheContext context) {
        return new CacheTable(
                tableName(context.qualifiedName()),
                context.LAZY() != null,
                context.query() == null ? null : queries.query(context.query()));
    }

    @Override
    public Command visitUncache(UncacheContext context) {
        return new UncacheTable(tableName(context.qualifiedName()), context.IF() != null);
    }

    @Override
    public Command visitSet(SetContext context) {
        return new SettingBuilder(text).set(context);
    }

    @Override
    public Command visitVariableStatement(SinterParser.VariableStatementContext context) {
        return context.variableChange().accept(new VariableBuilder(text, queries));
    }

    /** By itself it is replaced by its statement before anything is built. */
    @Override
    public Command visitExecuteImmediate(SinterParser.ExecuteImmediateContext context) {
        throw text.unsupported(context, "EXPLAIN of EXECUTE IMMEDIATE; put EXPLAIN inside its text");
    }

    @Override
    public Command visitReset(ResetContext context) {
        return new SettingBuilder(text).reset(context);
    }

    /** A token's text without its quotes. */
    static String plainText(Token token) {
        return token.getType() == SinterParser.STRING ? StringLiterals.read(token) : Identifiers.name(token);
    }

    @Override
    public Command visitExplain(ExplainContext context) {
        try {
            ExplainMode mode = context.style == null ? ExplainMode.SIMPLE : ExplainMode.of(context.style.getText());
            Command explained = statement(context.statement());
            if (mode == ExplainMode.ANALYZE) {
                return new ExplainAnalyze(explained);
            }
            if (explained instanceof Query || explained instanceof Write) {
                return new Explain(explained, mode);
            }
            throw text.unsupported(
                    context.statement(), "EXPLAIN of anything but a query or a statement that writes rows");
        } catch (SinterException e) {
            throw e.at(text.origin(context));
        }
    }
}
