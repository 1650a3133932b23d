package dev.sinter.session;

import dev.sinter.SinterException;
import dev.sinter.analysis.Analyzer;
import dev.sinter.analysis.FileOpener;
import dev.sinter.analysis.PlanTemplate;
import dev.sinter.command.Command;
import dev.sinter.command.Outcome;
import dev.sinter.command.Query;
import dev.sinter.command.Write;
import dev.sinter.command.WriteTemplate;
import dev.sinter.context.Cancellation;
import dev.sinter.context.SessionKeys;
import dev.sinter.context.Settings;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Placeholder;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.parser.ParameterValues;
import dev.sinter.parser.ParsedStatement;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Renaming;
import dev.sinter.tree.TreeNode;
import dev.sinter.types.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement that one session runs again and again. If it is a query or a change of rows, it keeps its analysis for as long as the catalog,
 * the settings, the functions and the types of its values stay the same. Each run still takes new snapshots, and is
 * optimized for those and for its values.
 */
public final class PreparedQuery {
    private final SessionState session;
    private final ParsedStatement statement;
    private volatile @Nullable Analysis last;

    /** What an analysis depends on, and its result once it has been {@code tried}. */
    private record Analysis(
            long catalogVersion,
            Settings settings,
            SessionKeys keys,
            FunctionRegistry functions,
            List<DataType> types,
            boolean tried,
            @Nullable PlanTemplate template,
            @Nullable WriteTemplate write) {

        boolean hasInputsOf(Analysis other) {
            return catalogVersion == other.catalogVersion
                    && TreeNode.identical(settings, other.settings)
                    && TreeNode.identical(keys, other.keys)
                    && TreeNode.identical(functions, other.functions)
                    && types.equals(other.types);
        }

        Analysis giving(@Nullable PlanTemplate query, @Nullable WriteTemplate change) {
            return new Analysis(catalogVersion, settings, keys, functions, types, true, query, change);
        }
    }

    public PreparedQuery(SessionState session, ParsedStatement statement) {
        this.session = session;
        this.statement = statement;
    }

    public ParsedStatement statement() {
        return statement;
    }

    /** As {@link SessionState#start(ParsedStatement, ParameterValues, Cancellation)}. */
    public StartedStatement start(ParameterValues arguments, Cancellation cancellation) {
        if (statement.kind() == ParsedStatement.Kind.WRITE) {
            return new StartedStatement(run(arguments, cancellation), null);
        }
        StartedStatement started =
                statement.kind() == ParsedStatement.Kind.QUERY ? startTemplate(arguments, cancellation) : null;
        return started != null ? started : session.start(statement, arguments, cancellation);
    }

    private @Nullable StartedStatement startTemplate(ParameterValues arguments, Cancellation cancellation) {
        long start = System.nanoTime();
        session.catalog().transactions().beginQuery(session.adopt(cancellation));
        try {
            PlanTemplate template = templateFor(arguments.positional(), cancellation);
            if (template == null) {
                return null;
            }
            LogicalPlan plan = template.with(arguments.positional());
            Outcome outcome = new Outcome(plan, 0, statement.provenance().analyzedFor(System.nanoTime() - start));
            return new StartedStatement(
                    outcome,
                    plan.output().isEmpty() ? null : session.execute(plan, outcome.provenance(), cancellation));
        } finally {
            session.catalog().transactions().endQuery(cancellation);
        }
    }

    /** As {@link SessionState#run(ParsedStatement, ParameterValues, Cancellation)}. */
    public Outcome run(ParameterValues arguments, Cancellation cancellation) {
        WriteTemplate template = writeFor(arguments.positional(), cancellation);
        if (template == null) {
            return session.run(statement, arguments, cancellation);
        }
        Write write = template.with(arguments.positional(), () -> statement.bind(arguments, session, cancellation));
        return session.run(write, statement.provenance(), cancellation);
    }

    /** As {@link #run}, where a query gives its kept analysis too, with columns that no other plan has. */
    public Outcome outcome(ParameterValues arguments, Cancellation cancellation) {
        long start = System.nanoTime();
        PlanTemplate template = arguments.named().isEmpty() ? templateFor(arguments.positional(), cancellation) : null;
        if (template == null) {
            return run(arguments, cancellation);
        }
        LogicalPlan plan = Renaming.withNewIds(template.with(arguments.positional()));
        return new Outcome(plan, 0, statement.provenance().analyzedFor(System.nanoTime() - start));
    }

    /**
     * Fails as the analysis of a query would, for a caller who will run it later. The analysis is kept at once, and text
     * files are not surveyed, so what only their later rows show is left to the run.
     */
    public void check(ParameterValues arguments, Cancellation cancellation) {
        // The second call finds a run like the one before.
        for (int i = 0; i < 2 && arguments.named().isEmpty(); i++) {
            if (templateFor(arguments.positional(), cancellation) != null) {
                return;
            }
        }
        try {
            Command query = statement.bind(arguments, session, session.adopt(cancellation));
            query.run(new GuessingSession(session, cancellation), cancellation);
        } catch (SinterException perhapsOfAGuess) {
            session.run(statement, arguments, cancellation);
        }
    }

    @Nullable
    PlanTemplate templateFor(List<? extends Expression> values, Cancellation cancellation) {
        Analysis analysis = statement.kind() == ParsedStatement.Kind.QUERY ? analysisFor(values, cancellation) : null;
        return analysis == null ? null : analysis.template();
    }

    @Nullable
    WriteTemplate writeFor(List<? extends Expression> values, Cancellation cancellation) {
        Analysis analysis = statement.kind() == ParsedStatement.Kind.WRITE && !statement.dependsOnValues()
                ? analysisFor(values, cancellation)
                : null;
        return analysis == null ? null : analysis.write();
    }

    /** A template is made only when a run is like the one before, since a statement that runs once would pay twice. */
    private @Nullable Analysis analysisFor(List<? extends Expression> values, Cancellation cancellation) {
        if (session.remote() != null || statement.hasComputedNames()) {
            return null;
        }
        for (Expression value : values) {
            if (!PlanTemplate.takes(value)) {
                return null;
            }
        }
        Analysis now = new Analysis(
                session.catalog().version(),
                session.settings(),
                session.keys(),
                session.extensions().functions(),
                Expression.typesOf(values),
                false,
                null,
                null);
        Analysis before = last;
        if (before == null || !before.hasInputsOf(now)) {
            last = now;
            return null;
        }
        Analysis tried = before.tried() ? before : analyze(now, cancellation);
        last = tried;
        return tried;
    }

    private Analysis analyze(Analysis inputs, Cancellation cancellation) {
        List<Expression> placeholders = new ArrayList<>();
        for (DataType type : inputs.types()) {
            placeholders.add(new Placeholder(placeholders.size(), type));
        }
        Analyzer analyzer = new Analyzer(
                session.catalog(), inputs.functions(), FileOpener.NONE, inputs.settings(), session.adopt(cancellation));
        try {
            Command command = statement.bind(ParameterValues.of(placeholders), session);
            int count = placeholders.size();
            if (command instanceof Query query) {
                return inputs.giving(template(analyzer.analyze(query.plan()), count, false), null);
            }
            long expansions = session.catalog().expansions();
            WriteTemplate write = WriteTemplate.of(command, rows -> template(rows, count, true), analyzer, session);
            // A write must find shared views and functions within its transaction, which then depends on them.
            return inputs.giving(null, session.catalog().expansions() == expansions ? write : null);
        } catch (SinterException e) {
            // It needs a value or names a file, or is wrong: the ordinary run will say so.
            return inputs.giving(null, null);
        }
    }

    private static @Nullable PlanTemplate template(LogicalPlan plan, int parameters, boolean isWritten) {
        PlanTemplate template = PlanTemplate.of(plan, parameters, isWritten);
        return template == null || GuessingSession.runsUserCode(plan) ? null : template;
    }
}
