package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.Routine;
import dev.sinter.context.Cancellation;
import dev.sinter.context.DeepStack;
import dev.sinter.context.Settings;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.ParameterUse.Clock;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.rule.NodeKinds;
import dev.sinter.rule.RuleExecutor;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Turns an unresolved plan into one that the optimizer takes: only operators of the {@code plan} package, operands of
 * the types that their operators want, and no attribute produced in two places. The result can be the input of another
 * unresolved plan.
 *
 * <p>A name means nothing until the operators below it have columns, and a function is chosen by its arguments' types.
 * So resolving, coercing and the checks of each clause are one bottom-up pass, which starts at {@link PlanResolver}.
 */
public final class Analyzer extends RuleExecutor<LogicalPlan> {
    private final Catalog catalog;
    private final FunctionRegistry functions;
    private final FileOpener files;
    private final Settings settings;
    private final Cancellation cancellation;

    public Analyzer(Catalog catalog, FunctionRegistry functions, FileOpener files, Settings settings) {
        this(catalog, functions, files, settings, new Cancellation());
    }

    public Analyzer(
            Catalog catalog,
            FunctionRegistry functions,
            FileOpener files,
            Settings settings,
            Cancellation cancellation) {
        this.cancellation = cancellation;
        this.files = files;
        this.catalog = catalog;
        this.functions = functions;
        this.settings = settings;
    }

    @Override
    protected List<Batch<LogicalPlan>> batches() {
        return List.of(
                new Batch<>("Resolve and coerce", new Once(), List.of(this::resolve, new CopyRepeatedSubqueries())),
                new Batch<>("Check", new Once(), List.of(new CheckAnalysis())));
    }

    public FunctionRegistry functions() {
        return functions;
    }

    public LogicalPlan analyze(LogicalPlan plan) {
        return withRoomForViews(() -> execute(plan));
    }

    /**
     * Analyzes a part of a subquery, which may read the columns of the queries around it, given from the outermost. The
     * result is checked with the query that it becomes a part of.
     */
    public LogicalPlan analyzeInside(List<List<Attribute>> outerColumns, LogicalPlan plan) {
        return DeepStack.call(() -> inNewEnvironment(outermost -> {
            AnalysisContext environment = outermost;
            for (List<Attribute> columns : outerColumns) {
                environment = environment.inside(Scope.of(environment, new Columns(columns)));
            }
            return PlanResolver.resolveWhole(plan, environment).toNamedPlan();
        }));
    }

    /** The value of an expression that reads no column. {@code role} names it in errors, as in "The time zone". */
    public Literal constant(Expression expression, String role) {
        return DeepStack.callIf(
                expression.isLarge(),
                () -> withRoomForViews(
                        () -> inNewEnvironment(environment -> Constants.evaluate(expression, role, environment))));
    }

    /** Refuses a view that would read itself, directly or through others, once it is in the catalog. */
    public void checkNotRecursive(CatalogEntry view) {
        withRoomForViews(() -> inNewEnvironment(environment -> {
            environment.inputs().willDefine(view.id());
            return TableResolver.read(view.withCache(null), environment);
        }));
    }

    /** Checks a function that is about to enter the catalog, and infers what it does not declare. */
    public Routine complete(Routine draft) {
        return withRoomForViews(() -> inNewEnvironment(environment -> RoutineCheck.complete(draft, environment)));
    }

    private static <R> R withRoomForViews(Supplier<R> analysis) {
        try {
            return analysis.get();
        } catch (TableResolver.DeepView e) {
            return DeepStack.call(analysis);
        }
    }

    private LogicalPlan resolve(LogicalPlan plan) {
        ClockGuess instants = new ClockGuess(Clock.INSTANT);
        LogicalPlan resolved = resolve(plan, instants);
        int crossings = instants.crossingsIn(resolved);
        if (crossings == 0) {
            return resolved;
        }
        ClockGuess wallClock = new ClockGuess(Clock.WALL);
        LogicalPlan other = resolve(plan, wallClock);
        return wallClock.crossingsIn(other) < crossings ? other : resolved;
    }

    private LogicalPlan resolve(LogicalPlan plan, ClockGuess guess) {
        LogicalPlan resolved = resolveNames(plan, newEnvironment(guess));
        return resolved.has(NodeKinds.ROUTINE_CALL)
                ? DeepStack.callIf(resolved.isLarge(), () -> InlineRoutines.apply(resolved))
                : resolved;
    }

    private AnalysisContext newEnvironment() {
        return newEnvironment(new ClockGuess(Clock.INSTANT));
    }

    private LogicalPlan resolveNames(LogicalPlan plan, AnalysisContext environment) {
        try {
            return PlanResolver.resolveWhole(plan, environment).toNamedPlan();
        } catch (SinterException e) {
            return PlanResolver.resolveWhole(plan, withMetadata(environment, e)).toNamedPlan();
        }
    }

    private <R> R inNewEnvironment(Function<AnalysisContext, R> analysis) {
        AnalysisContext environment = newEnvironment();
        try {
            return analysis.apply(environment);
        } catch (SinterException e) {
            return analysis.apply(withMetadata(environment, e));
        }
    }

    /** The environment for a second try with {@link FileMetadata}, if its lack is why the first failed. */
    private AnalysisContext withMetadata(AnalysisContext first, SinterException failure) {
        if (!first.files().missedMetadata()) {
            throw failure;
        }
        AnalysisContext second = newEnvironment(first.clockGuess());
        second.files().showMetadata(first.files());
        return second;
    }

    private AnalysisContext newEnvironment(ClockGuess guess) {
        return AnalysisContext.of(catalog, functions, files, settings, guess, cancellation);
    }
}
