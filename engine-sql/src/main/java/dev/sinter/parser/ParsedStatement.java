package dev.sinter.parser;

import dev.sinter.command.Command;
import dev.sinter.command.Environment;
import dev.sinter.command.Provenance;
import dev.sinter.context.DeepStack;
import dev.sinter.context.StoredKeys;
import dev.sinter.parser.grammar.SinterParser;
import dev.sinter.parser.grammar.SinterParser.AnalyzeContext;
import dev.sinter.parser.grammar.SinterParser.CacheContext;
import dev.sinter.parser.grammar.SinterParser.CopyContext;
import dev.sinter.parser.grammar.SinterParser.CreateContext;
import dev.sinter.parser.grammar.SinterParser.DeleteContext;
import dev.sinter.parser.grammar.SinterParser.DropContext;
import dev.sinter.parser.grammar.SinterParser.ExplainContext;
import dev.sinter.parser.grammar.SinterParser.QueryStatementContext;
import dev.sinter.parser.grammar.SinterParser.RefreshContext;
import dev.sinter.parser.grammar.SinterParser.RenameContext;
import dev.sinter.parser.grammar.SinterParser.ResetContext;
import dev.sinter.parser.grammar.SinterParser.SetContext;
import dev.sinter.parser.grammar.SinterParser.StatementContext;
import dev.sinter.parser.grammar.SinterParser.TruncateContext;
import dev.sinter.parser.grammar.SinterParser.UncacheContext;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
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
        /** Writes files by their path: COPY, and EXPLAIN ANALYZE of it. */
        EXPORT,
        /** Changes no data: SET, RESET, USE, REFRESH, CACHE, UNCACHE and ANALYZE. */
        SETTING
    }

    private final SqlText text;
    private final List<IdentifierClause> clauses;
    private final StatementContext tree;
    private final Markers markers;
    private final Provenance provenance;

    /** What its references were replaced by, or null if it has none. */
    private final @Nullable StoredKeys keys;

    /** Replaces each {@code ${key}}, and refuses bad syntax with SQLSTATE 42601. */
    public ParsedStatement(String sql, boolean doubleQuotedIdentifiers, StoredKeys keys) {
        long start = System.nanoTime();
        this.keys = sql.contains(Substitution.OPENING) ? keys : null;
        text = this.keys != null && keys.substitutes()
                ? new SqlText(new Substitution(sql, doubleQuotedIdentifiers, keys), doubleQuotedIdentifiers)
                : new SqlText(sql, doubleQuotedIdentifiers);
        ParseTrees.checkTokens(text);
        clauses = IdentifierClause.findAll(text);
        tree = treeOf(clauses.isEmpty() ? text : IdentifierClause.replaceAll(text, clauses, clause -> List.of("name")));
        List<ParseTree> trees = new ArrayList<>(List.of(tree));
        for (IdentifierClause clause : clauses) {
            trees.add(clause.argument());
        }
        markers = DeepStack.callIf(text.isLong() && text.mayHaveMarkers(), () -> new Markers(text, trees));
        provenance = new Provenance(sql, System.nanoTime() - start, 0, false);
    }

    /** Its text, and the time that parsing it took. */
    public Provenance provenance() {
        return provenance;
    }

    /** Whether its text may mean something else under these keys, and so has to be parsed again. */
    public boolean isStaleUnder(StoredKeys present) {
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

    public Kind kind() {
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
        if (tree instanceof CreateContext
                || tree instanceof DropContext
                || tree instanceof SinterParser.DropFunctionContext
                || tree instanceof TruncateContext
                || tree instanceof DeleteContext
                || tree instanceof RenameContext) {
            return Kind.WRITE;
        }
        if (tree instanceof CopyContext) {
            return Kind.EXPORT;
        }
        boolean setting = tree instanceof SetContext
                || tree instanceof ResetContext
                || tree instanceof RefreshContext
                || tree instanceof SinterParser.RefreshFunctionContext
                || tree instanceof CacheContext
                || tree instanceof UncacheContext
                || tree instanceof AnalyzeContext;
        return setting ? Kind.SETTING : Kind.INSPECTION;
    }

    /** Whether it has an IDENTIFIER clause, whose name may be a parameter's value. */
    public boolean namesByParameter() {
        return !clauses.isEmpty() && parameterCount() > 0;
    }

    /** Whether running it gives a result with columns. */
    public boolean returnsRows() {
        Kind kind = kindOf(tree);
        return kind == Kind.QUERY || kind == Kind.INSPECTION || tree instanceof SetContext;
    }

    /** The command for some values, which must be just those that the markers ask for. */
    public Command bind(ParameterValues arguments, Environment session) {
        if (text.isLong() && !DeepStack.isCurrent()) {
            return DeepStack.call(() -> bind(arguments, session));
        }
        SqlText bound = text.withValues(markers.bind(arguments));
        ZoneId zone = session.settings().timeZone();
        if (clauses.isEmpty()) {
            return new StatementBuilder(bound, zone).statement(tree);
        }
        SqlText named = IdentifierClause.replaceAll(bound, clauses, clause -> clause.name(bound, session));
        return new StatementBuilder(named, zone).statement(treeOf(named));
    }

    private static StatementContext treeOf(SqlText text) {
        return ParseTrees.of(text, SinterParser::singleStatement).statement();
    }
}
