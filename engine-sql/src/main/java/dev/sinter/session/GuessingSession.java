package dev.sinter.session;

import dev.sinter.SinterException;
import dev.sinter.analysis.Analyzer;
import dev.sinter.analysis.FileOpener;
import dev.sinter.catalog.Catalog;
import dev.sinter.command.CachedRows;
import dev.sinter.command.Command;
import dev.sinter.command.Database;
import dev.sinter.command.Environment;
import dev.sinter.command.ExplainMode;
import dev.sinter.command.FileReading;
import dev.sinter.command.RemoteStorage;
import dev.sinter.context.Cancellation;
import dev.sinter.context.DeepStack;
import dev.sinter.context.SessionKeys;
import dev.sinter.context.Settings;
import dev.sinter.expression.Expression;
import dev.sinter.files.GuessedTypes;
import dev.sinter.function.CustomFunction;
import dev.sinter.metrics.QueryMetrics;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableRelation;
import dev.sinter.plan.TableWrite;
import dev.sinter.query.QueryContext;
import dev.sinter.table.Table;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayList;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A session as one statement sees it, which may guess the types of the files that it names by their paths. The guesses
 * are confirmed before a write commits and before a query's first row leaves. Until then any failure starts the statement
 * again: once with the guesses mended, if they can be, and otherwise with surveys. So whatever comes out, an error too,
 * is what the surveys alone would have given.
 */
final class GuessingSession implements Environment, FileOpener {
    private final SessionState session;
    private final Cancellation statement;

    /** Null once they are confirmed or given up. */
    private @Nullable GuessedTypes guesses;

    private boolean revised;

    GuessingSession(SessionState session, Cancellation statement) {
        this.session = session;
        this.statement = statement;
        guesses = session.remote() == null ? new GuessedTypes() : null;
    }

    /** Whether the statement rests on guesses that are not confirmed yet. */
    boolean isPending() {
        return guesses != null && !guesses.isEmpty();
    }

    /** Readies the guesses for a plan that is about to run. One that must not run twice has them confirmed first. */
    void prepare(LogicalPlan analyzed) {
        if (guesses == null || guesses.isEmpty()) {
            return;
        }
        if (!session.extensions().rules().isEmpty()
                || DeepStack.callIf(analyzed.needsDeepStack(), () -> runsUserCode(analyzed))) {
            // It cannot start again if its scans turn out to read other columns than it names.
            guesses.noteUse(null);
            confirm();
        } else {
            guesses.require();
        }
    }

    /** Fails unless the guesses are right. */
    void confirm() {
        if (guesses != null && !guesses.isEmpty()) {
            QueryContext context = session.newContext(statement);
            try {
                guesses.confirm(context);
            } finally {
                context.memory().close();
            }
        }
        guesses = null;
    }

    /** Whether a failure may be due to a guess. If so, all is ready for the next attempt. */
    boolean startsAgainAfter(Throwable failure) {
        if (guesses == null
                || guesses.isEmpty()
                || SinterException.from(failure).sqlState().equals("57014")) {
            return false;
        }
        if (revised || !revise(guesses)) {
            guesses = null;
        }
        revised = true;
        return true;
    }

    private boolean revise(GuessedTypes failed) {
        QueryContext context = session.newContext(statement);
        try {
            return failed.revise(context);
        } catch (SinterException leftToTheSurvey) {
            return false;
        } finally {
            context.memory().close();
        }
    }

    static boolean runsUserCode(LogicalPlan plan) {
        for (LogicalPlan node : CachedRows.nodesOf(plan, new ArrayList<>())) {
            if (node instanceof TableRelation relation
                    && relation.table().roots().isEmpty()
                    && !relation.table().isSelfContained()) {
                return true;
            }
            for (Expression expression : node.expressions()) {
                if (CustomFunction.runsUserCode(expression)) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    public Analyzer analyzer(Cancellation cancellation) {
        return new Analyzer(catalog(), session.extensions().functions(), this, settings(), cancellation);
    }

    @Override
    public Table open(@Nullable String format, String path, Map<String, String> options) {
        return new FileReading(session, statement, guesses).open(format, path, options);
    }

    @Override
    public void noteUse(@Nullable String column) {
        if (guesses != null) {
            guesses.noteUse(column);
        }
    }

    @Override
    public long write(TableWrite write, Cancellation cancellation) {
        prepare(write.child());
        return session.write(isPending() ? write.checkedBy(this::confirm) : write, cancellation);
    }

    @Override
    public void read(LogicalPlan analyzed, Consumer<ColumnarBatch> rows, Cancellation cancellation) {
        if (isPending()) {
            confirm();
        }
        session.read(analyzed, rows, cancellation);
    }

    @Override
    public Catalog catalog() {
        return session.catalog();
    }

    @Override
    public @Nullable Database database() {
        return session.database();
    }

    @Override
    public Settings settings() {
        return session.settings();
    }

    @Override
    public @Nullable String setting(String key) {
        return session.setting(key);
    }

    @Override
    public SessionKeys keys() {
        return session.keys();
    }

    @Override
    public boolean unregisterFunction(String name) {
        return session.unregisterFunction(name);
    }

    @Override
    public void set(String key, String value) {
        session.set(key, value);
    }

    @Override
    public void reset(@Nullable String key) {
        session.reset(key);
    }

    @Override
    public QueryContext newContext(Cancellation cancellation) {
        return session.newContext(cancellation);
    }

    @Override
    public Supplier<QueryContext> laterContexts() {
        return session.laterContexts();
    }

    @Override
    public Expression parseExpression(String sql) {
        return session.parseExpression(sql);
    }

    @Override
    public @Nullable RemoteStorage remoteStorage() {
        return session.remoteStorage();
    }

    @Override
    public void uncacheDatasets() {
        session.uncacheDatasets();
    }

    @Override
    public String explain(LogicalPlan plan, ExplainMode mode, Cancellation cancellation) {
        return session.explain(plan, mode, cancellation);
    }

    @Override
    public QueryMetrics measure(Command measured, Cancellation cancellation) {
        return session.measure(measured, cancellation);
    }
}
