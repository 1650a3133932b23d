package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.command.Command;
import dev.sinter.command.Environment;
import dev.sinter.command.Provenance;
import dev.sinter.context.Cancellation;
import dev.sinter.context.DeepStack;
import dev.sinter.context.SessionKeys;
import dev.sinter.expression.Expression;
import dev.sinter.parser.grammar.SinterParser;
import dev.sinter.parser.grammar.SinterParser.AnalyzeContext;
import dev.sinter.parser.grammar.SinterParser.CacheContext;
import dev.sinter.parser.grammar.SinterParser.CopyContext;
import dev.sinter.parser.grammar.SinterParser.CreateContext;
import dev.sinter.parser.grammar.SinterParser.DropContext;
import dev.sinter.parser.grammar.SinterParser.ExecuteImmediateContext;
import dev.sinter.parser.grammar.SinterParser.ExplainContext;
import dev.sinter.parser.grammar.SinterParser.QueryStatementContext;
import dev.sinter.parser.grammar.SinterParser.RefreshContext;
import dev.sinter.parser.grammar.SinterParser.ResetContext;
import dev.sinter.parser.grammar.SinterParser.SetContext;
import dev.sinter.parser.grammar.SinterParser.StatementContext;
import dev.sinter.parser.grammar.SinterParser.TruncateContext;
import dev.sinter.parser.grammar.SinterParser.UncacheContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

/**
 * A statement's syntax, from which a command is built for each set of values. It holds nothing of a table or a value, so it
 * goes stale only if it refers to keys. Immutable.
 */
public final class ParsedStatement {
    /** What a statement does. */
    public enum Kind {
        /** Reads tables when its rows are asked for. */
        QUERY,
        /** Gives rows at once and changes nothing: EXPLAIN, DESCRIBE and SHOW. */
        INSPECTION,
        /** Changes a table's rows, or what the catalog holds. EXPLAIN ANALYZE of a write is one too. */
        WRITE,
        /** Writes files by their path: COPY, EXPLAIN ANALYZE of it, and BACKUP. */
        EXPORT,
        /** Makes no change of its own to data: BEGIN, COMMIT, SET, RESET, USE, REFRESH, CACHE, UNCACHE and ANALYZE. */
        SETTING
    }

    private final SqlText text;
    private final List<LiteralMarker> literals;
    private final List<IdentifierClause> clauses;

    /** With stand-ins for the names and literals that values will give. */
    private final StatementContext tree;

    private final Markers markers;
    private final Provenance provenance;

    /** What its references were replaced by, or null if it has none. */
    private final @Nullable SessionKeys keys;

    /** What it stands for, if it is an EXECUTE IMMEDIATE that has been {@link #resolved}. */
    private final @Nullable ExecuteImmediate executed;

    /** Replaces each {@code ${key}}, and refuses bad syntax with SQLSTATE 42601. */
    public ParsedStatement(String sql, boolean doubleQuotedIdentifiers, SessionKeys keys) {
        this(sql, doubleQuotedIdentifiers, keys, sql.contains(Substitution.OPENING));
    }

    private ParsedStatement(String sql, boolean doubleQuotedIdentifiers, SessionKeys keys, boolean hasReferences) {
        long start = System.nanoTime();
        this.keys = hasReferences ? keys : null;
        text = hasReferences && keys.substitutes()
                ? new SqlText(new Substitution(sql, doubleQuotedIdentifiers, keys), doubleQuotedIdentifiers)
                : new SqlText(sql, doubleQuotedIdentifiers);
        ParseTrees.checkTokens(text);
        boolean mayHaveMarkers = text.mayHaveMarkers() && !text.namesKey();
        List<LiteralMarker> found = mayHaveMarkers ? LiteralMarker.evident(text) : List.of();
        SqlText plain = found.isEmpty() ? text : LiteralMarker.withStandIns(text, found);
        List<IdentifierClause> named = IdentifierClause.findAll(plain);
        StatementContext parsed;
        try {
            parsed = treeOf(withAnyNames(plain, named));
        } catch (SinterException e) {
            if (!mayHaveMarkers) {
                throw e;
            }
            found = LiteralMarker.revealed(text, found, ParsedStatement::failure);
            plain = LiteralMarker.withStandIns(text, found);
            named = IdentifierClause.findAll(plain);
            parsed = treeOf(withAnyNames(plain, named));
        }
        literals = found;
        clauses = named;
        tree = parsed;
        markers = DeepStack.callIf(text.isLong() && text.mayHaveMarkers(), this::findMarkers);
        executed = null;
        provenance = new Provenance(sql, System.nanoTime() - start, 0, false);
    }

    private ParsedStatement(ParsedStatement written, ExecuteImmediate executed) {
        text = written.text;
        literals = written.literals;
        clauses = written.clauses;
        tree = written.tree;
        markers = written.markers;
        provenance = written.provenance;
        keys = written.keys;
        this.executed = executed;
    }

    /** A statement whose text is a value, in which nothing is replaced. */
    static ParsedStatement verbatim(String sql, boolean doubleQuotedIdentifiers) {
        return new ParsedStatement(sql, doubleQuotedIdentifiers, SessionKeys.NONE, false);
    }

    private static @Nullable Token failure(SqlText text) {
        return ParseTrees.failure(withAnyNames(text, IdentifierClause.findAll(text)), SinterParser::singleStatement);
    }

    private static SqlText withAnyNames(SqlText text, List<IdentifierClause> clauses) {
        return clauses.isEmpty() ? text : IdentifierClause.replaceAll(text, clauses, clause -> List.of("name"));
    }

    private Markers findMarkers() {
        if (!literals.isEmpty()) {
            LiteralMarker.checkNoTables(text, tree);
        }
        List<ParseTree> trees = new ArrayList<>(List.of(tree));
        for (IdentifierClause clause : clauses) {
            trees.add(clause.argument());
        }
        return new Markers(text, trees, literals);
    }

    /** Its text, and the time that parsing it took. */
    public Provenance provenance() {
        return provenance;
    }

    /** Whether its text may mean something else under these keys, and so has to be parsed again. */
    public boolean isStaleUnder(SessionKeys present) {
        return keys != null && !keys.equals(present);
    }

    /** How many {@code ?} markers it has. */
    public int parameterCount() {
        return markers.positionalCount();
    }

    /** The names of its {@code :name} markers, each once, in the order in which they first appear. */
    public List<String> parameterNames() {
        return markers.names();
    }

    /** Until it is {@link #resolved}, EXECUTE IMMEDIATE counts as a write, which it may be. */
    public Kind kind() {
        if (executed != null) {
            return executed.kind();
        }
        if (tree instanceof ExplainContext explain
                && explain.style != null
                && explain.style.getType() == SinterParser.ANALYZE
                && kindOf(explain.statement()) != Kind.QUERY) {
            return kindOf(explain.statement());
        }
        return kindOf(tree);
    }

    private static Kind kindOf(StatementContext tree) {
        if (tree instanceof QueryStatementContext statement) {
            return statement.queryBody() != null ? Kind.QUERY : Kind.WRITE;
        }
        if (tree instanceof SinterParser.SchemaStatementContext statement) {
            return statement.schemaChange() != null
                    ? Kind.WRITE
                    : statement.schemaChoice() != null ? Kind.SETTING : Kind.INSPECTION;
        }
        if (tree instanceof SinterParser.TableStatementContext statement) {
            return statement.tableChange() != null ? Kind.WRITE : Kind.INSPECTION;
        }
        if (tree instanceof CreateContext
                || tree instanceof ExecuteImmediateContext
                || tree instanceof DropContext
                || tree instanceof SinterParser.DropFunctionContext
                || tree instanceof TruncateContext
                || tree instanceof SinterParser.MaintenanceStatementContext
                || tree instanceof SinterParser.CheckpointContext
                || tree instanceof SinterParser.AlterContext) {
            return Kind.WRITE;
        }
        if (tree instanceof CopyContext || tree instanceof SinterParser.BackupContext) {
            return Kind.EXPORT;
        }
        boolean setting = tree instanceof SetContext
                || tree instanceof ResetContext
                || tree instanceof SinterParser.VariableStatementContext
                || tree instanceof SinterParser.TransactionStatementContext
                || tree instanceof RefreshContext
                || tree instanceof SinterParser.RefreshFunctionContext
                || tree instanceof CacheContext
                || tree instanceof UncacheContext
                || tree instanceof AnalyzeContext;
        return setting ? Kind.SETTING : Kind.INSPECTION;
    }

    /** Whether it is BEGIN or START TRANSACTION. */
    public boolean beginsTransaction() {
        return tree instanceof SinterParser.TransactionStatementContext statement
                && (statement.transactionControl().BEGIN() != null
                        || statement.transactionControl().START() != null);
    }

    /** Whether its command may be built from more than its text and the types of its parameters. */
    public boolean dependsOnValues() {
        return tree instanceof ExecuteImmediateContext
                || !literals.isEmpty()
                || (!clauses.isEmpty() && parameterCount() > 0);
    }

    /** Whether an IDENTIFIER clause has more than one token, and so may change its name, as with current_date(). */
    public boolean hasComputedNames() {
        for (IdentifierClause clause : clauses) {
            if (clause.last() - clause.first() > 3) {
                return true;
            }
        }
        return false;
    }

    /** Whether running it gives a result with columns. */
    public boolean returnsRows() {
        if (executed != null) {
            return executed.returnsRows();
        }
        Kind kind = kindOf(tree);
        return kind == Kind.QUERY || kind == Kind.INSPECTION || tree instanceof SetContext;
    }

    /**
     * An EXECUTE IMMEDIATE as what it would run now with these values, whose {@link #kind} is then that statement's. Any
     * other statement is returned as it is.
     */
    public ParsedStatement resolved(ParameterValues arguments, Environment session, Cancellation cancellation) {
        return executed == null && tree instanceof ExecuteImmediateContext
                ? new ParsedStatement(this, innermost(arguments, 0, session, cancellation))
                : this;
    }

    ExecuteImmediate innermost(ParameterValues arguments, int depth, Environment session, Cancellation cancellation) {
        if (!(tree instanceof ExecuteImmediateContext)) {
            return new ExecuteImmediate(this, arguments, List.of());
        }
        if (!DeepStack.isCurrent() && (text.isLong() || depth > 0)) {
            return DeepStack.call(() -> innermost(arguments, depth, session, cancellation));
        }
        SqlText bound = withValues(arguments, session, cancellation);
        return ExecuteImmediate.of(bound, (ExecuteImmediateContext) treeFor(bound), depth, session, cancellation);
    }

    public Command bind(ParameterValues arguments, Environment session) {
        return bind(arguments, session, new Cancellation());
    }

    /** The command for some values, which must be just those that the markers ask for. */
    public Command bind(ParameterValues arguments, Environment session, Cancellation cancellation) {
        if (tree instanceof ExecuteImmediateContext) {
            return (executed != null ? executed : innermost(arguments, 0, session, cancellation))
                    .bind(session, cancellation);
        }
        if (text.isLong() && !DeepStack.isCurrent()) {
            return DeepStack.call(() -> bind(arguments, session, cancellation));
        }
        SqlText bound = withValues(arguments, session, cancellation);
        return new StatementBuilder(bound, session.settings().timeZone()).statement(treeFor(bound));
    }

    /** The text with its parameters' values, and with the tokens of the literals and names that those spell. */
    private SqlText withValues(ParameterValues arguments, Environment session, Cancellation cancellation) {
        Map<Integer, Expression> values = markers.bind(arguments);
        if (!values.isEmpty() && tree instanceof CreateContext create && create.tableDefinition() == null) {
            // A view or a function outlasts the statement, and shows its text.
            values.replaceAll((place, value) -> session.analyzer(cancellation).constant(value, "A parameter"));
        }
        SqlText bound = text.withValues(values);
        if (literals.isEmpty() && clauses.isEmpty()) {
            return bound;
        }
        SqlText plain = LiteralMarker.replaceAll(bound, literals, marker -> {
            Expression value = bound.valueOf(
                    text.tokens().get(marker.first()), text.tokens().get(marker.last()));
            return session.analyzer(cancellation).constant(value, "A parameter");
        });
        List<IdentifierClause> named = new ArrayList<>(literals.isEmpty() ? clauses : IdentifierClause.findAll(plain));
        named.removeIf(clause -> clause.isTableWithColumn(plain, session));
        return IdentifierClause.replaceAll(plain, named, clause -> clause.name(plain, session, cancellation));
    }

    private StatementContext treeFor(SqlText bound) {
        return literals.isEmpty() && clauses.isEmpty() ? tree : treeOf(bound);
    }

    private static StatementContext treeOf(SqlText text) {
        return ParseTrees.of(text, SinterParser::singleStatement).statement();
    }
}
