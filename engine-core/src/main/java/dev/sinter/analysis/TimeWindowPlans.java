package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.UnresolvedArithmetic;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.analysis.unresolved.UnresolvedWindow;
import dev.sinter.analysis.unresolved.WindowDefinition;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Arithmetic;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.SortOrder;
import dev.sinter.function.Arguments;
import dev.sinter.function.calendar.TimeWindows;
import dev.sinter.function.collection.StructFunctions;
import dev.sinter.plan.Filter;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.tree.TreeNode;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DayTimeIntervalType;
import java.util.List;
import java.util.Set;

/** Stacks the operators that put rows into periods of time. They are ordinary ones, so no later phase knows of windows. */
final class TimeWindowPlans {
    private static final int MAX_WINDOWS_OF_A_ROW = 100_000;
    private static final String PART = "window_part";
    private static final String SESSION = "session_window";

    /** A plan whose top projection makes the struct {@code window} of two columns below it. */
    record Periods(LogicalPlan plan, Attribute window) {}

    private final AnalysisContext environment;
    private LogicalPlan plan;

    TimeWindowPlans(LogicalPlan input, AnalysisContext environment) {
        this.plan = input;
        this.environment = environment;
    }

    /** All four arguments of {@code window}, the last three in microseconds, however they were written. */
    static List<Expression> withDurations(Arguments call) {
        requireCount(call, 4);
        long size = TimeWindows.duration(call, 1);
        long slide = call.size() > 2 ? TimeWindows.duration(call, 2) : size;
        long offset = call.size() > 3 ? TimeWindows.duration(call, 3) : 0;
        return List.of(call.get(0), Literal.of(size), Literal.of(slide), Literal.of(offset));
    }

    /** {@code window(time, size, slide, offset)}: a row for each window that holds the time. */
    Periods windows(Arguments call) {
        List<Expression> given = withDurations(call);
        long size = ((Literal) given.get(1)).value().low;
        long slide = ((Literal) given.get(2)).value().low;
        long offset = ((Literal) given.get(3)).value().low;
        if (size <= 0 || slide <= 0) {
            throw call.mismatch("the size and the slide must be positive")
                    .named("DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE");
        }
        if (slide > size || offset >= slide || offset <= -slide) {
            throw call.mismatch("the slide must be no longer than the size, and the offset shorter than the slide");
        }
        if ((size - 1) / slide >= MAX_WINDOWS_OF_A_ROW) {
            throw new SinterException(
                    "54000",
                    "A row would lie in more than " + MAX_WINDOWS_OF_A_ROW + " windows. Make the slide longer");
        }
        Attribute time = timeOf(call);
        Expression epoch = Literal.of(0, time.type());
        Attribute micros = compute(call("unix_micros", time));
        Attribute elapsed = compute(call("pmod", minus(micros, Literal.of(offset)), Literal.of(slide)));
        Expression start = minus(micros, elapsed);
        if (slide < size) {
            Expression reach = minus(Literal.of(size - 1), elapsed);
            Expression earliest = minus(start, minus(reach, call("pmod", reach, Literal.of(slide))));
            Generation starts = Generation.of(
                    call("explode", call("sequence", earliest, start, Literal.of(slide))), List.of("start"), scope());
            plan = starts.over(plan);
            start = starts.visible().get(0);
        }
        Expression end = new UnresolvedArithmetic(Arithmetic.Operator.ADD, start, Literal.of(size));
        return periods(call.name(), struct(compute(timeAt(start, epoch)), compute(timeAt(end, epoch))));
    }

    private static Expression timeAt(Expression micros, Expression epoch) {
        if (epoch.type() == AtomicType.TIMESTAMP) {
            return call("timestamp_micros", micros);
        }
        Expression step = Literal.of(1, DayTimeIntervalType.DAY_TO_SECOND);
        return new UnresolvedArithmetic(
                Arithmetic.Operator.ADD, epoch, new UnresolvedArithmetic(Arithmetic.Operator.MULTIPLY, step, micros));
    }

    /** {@code session_window(time, gap)}: each row in a session of its own, unless its gap is not positive. */
    Periods sessions(Arguments call) {
        requireCount(call, 2);
        Expression gap = TimeWindows.gap(call);
        Attribute start = timeOf(call);
        Attribute end = compute(new UnresolvedArithmetic(Arithmetic.Operator.ADD, start, add(gap)));
        plan = new Filter(new Comparison(Comparison.Operator.GREATER, end, start), plan);
        return periods(SESSION, struct(start, end));
    }

    /**
     * The rows with a further column: their sessions, joined where they touch and agree on the keys. In the order of
     * time, a row opens a session if all earlier ones have ended before it.
     */
    Periods merged(Expression session, List<Expression> keys) {
        // An outer join leaves rows without a session.
        Attribute present = add(CaseWhen.unlessNull(session, Literal.TRUE));
        Attribute ownStart = add(StructFunctions.field(session, 0));
        Attribute ownEnd = add(StructFunctions.field(session, 1));
        List<Expression> group = TreeNode.map(keys, this::add);
        List<SortOrder> byTime = List.of(new SortOrder(ownStart, true));
        WindowDefinition.FrameSpec earlier = new WindowDefinition.FrameSpec(
                false,
                new WindowDefinition.Bound(WindowDefinition.Direction.PRECEDING, null),
                new WindowDefinition.Bound(WindowDefinition.Direction.PRECEDING, Literal.of(1)));
        Attribute reached = greatest(ownEnd, WindowDefinition.of(group, byTime, earlier));
        Expression continues = new Comparison(Comparison.Operator.LESS_OR_EQUAL, ownStart, reached);
        Expression opening = call("if", continues, Literal.nullOf(ownStart.type()), ownStart);
        Attribute start = greatest(opening, WindowDefinition.of(group, byTime, null));
        Attribute end =
                greatest(ownEnd, WindowDefinition.of(LogicalPlan.concat(group, List.of(start)), List.of(), null));
        return periods(SESSION, CaseWhen.unlessNull(present, struct(start, end)));
    }

    /** Whether a column is one that this class made for sessions. No query builds a struct of several columns of one name. */
    static boolean definesSession(NamedExpression column) {
        Set<Attribute> parts = column.references();
        return column.name().equals(SESSION)
                && parts.size() >= 2
                && parts.stream().allMatch(part -> part.name().equals(PART));
    }

    private Attribute greatest(Expression value, WindowDefinition window) {
        return compute(new UnresolvedWindow(call("max", value), window));
    }

    private static void requireCount(Arguments call, int most) {
        if (call.size() < 2 || call.size() > most) {
            throw new SinterException(
                    "42605",
                    call.name() + " takes " + (most == 2 ? "2" : "2 to " + most) + " arguments, not " + call.size());
        }
    }

    /** Adds the rows' time as a column, and drops the rows that have none. */
    private Attribute timeOf(Arguments call) {
        Attribute time = add(TimeWindows.time(call));
        plan = new Filter(new IsNotNull(time), plan);
        return time;
    }

    private static Expression struct(Attribute start, Attribute end) {
        return StructFunctions.of(List.of(new Alias(start, "start"), new Alias(end, "end")));
    }

    private Periods periods(String name, Expression struct) {
        Alias window = new Alias(struct, name);
        plan = new Project(LogicalPlan.concat(plan.output(), List.of(window)), plan);
        return new Periods(plan, window.toAttribute());
    }

    /** Adds a column for an unresolved expression over the columns so far. */
    private Attribute compute(Expression written) {
        return add(ExpressionResolver.resolve(written, scope()));
    }

    private Attribute add(Expression resolved) {
        WindowExtraction windows = new WindowExtraction();
        Alias column = new Alias(windows.extract(resolved), PART);
        plan = new Project(LogicalPlan.concat(plan.output(), List.of(column)), windows.addTo(plan));
        return column.toAttribute();
    }

    private Scope scope() {
        return Scope.of(environment, new Columns(plan.output()));
    }

    private static UnresolvedFunction call(String function, Expression... arguments) {
        return new UnresolvedFunction(function, List.of(arguments));
    }

    private static Expression minus(Expression left, Expression right) {
        return new UnresolvedArithmetic(Arithmetic.Operator.SUBTRACT, left, right);
    }
}
