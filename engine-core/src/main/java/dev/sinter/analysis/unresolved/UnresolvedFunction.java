package dev.sinter.analysis.unresolved;

import dev.sinter.expression.Expression;
import dev.sinter.expression.OrderingKey;
import dev.sinter.function.CustomFunction;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.rule.NodeKinds;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A call by name, {@code grouping} and {@code grouping_id} included. Its children are its arguments, then its FILTER. */
public final class UnresolvedFunction extends UnresolvedExpression {
    private final String name;
    private final boolean distinct;
    private final boolean filtered;
    private final boolean ignoreNulls;
    private final boolean byName;
    private final @Nullable CustomFunction custom;

    public UnresolvedFunction(String name, List<? extends Expression> arguments) {
        this(name, arguments, false, null, false);
    }

    public UnresolvedFunction(
            String name,
            List<? extends Expression> arguments,
            boolean distinct,
            @Nullable Expression filter,
            boolean ignoreNulls) {
        super(filter == null ? arguments : LogicalPlan.<Expression>concat(arguments, List.of(filter)));
        this.name = name.toLowerCase(Locale.ROOT);
        this.distinct = distinct;
        this.filtered = filter != null;
        this.ignoreNulls = ignoreNulls;
        this.byName = false;
        this.custom = null;
    }

    private UnresolvedFunction(
            UnresolvedFunction call, List<Expression> children, boolean byName, @Nullable CustomFunction custom) {
        this(call, call.name, children, byName, custom);
    }

    private UnresolvedFunction(
            UnresolvedFunction call,
            String name,
            List<Expression> children,
            boolean byName,
            @Nullable CustomFunction custom) {
        super(children);
        this.name = name;
        this.distinct = call.distinct;
        this.filtered = call.filtered;
        this.ignoreNulls = call.ignoreNulls;
        this.byName = byName;
        this.custom = custom;
    }

    /** This call as one whose name the user wrote. Others stand for operators and syntax, and keep to built-in functions. */
    public UnresolvedFunction byName() {
        return new UnresolvedFunction(this, children(), true, null);
    }

    /** This call as one of a function that need not be registered. */
    public UnresolvedFunction boundTo(CustomFunction function) {
        return new UnresolvedFunction(this, children(), true, function);
    }

    /** This call under a name that keeps its case, only to be printed. */
    public UnresolvedFunction spelled(String spelling) {
        return new UnresolvedFunction(this, spelling, children(), byName, custom);
    }

    /** The functions among which this call's name is looked up. */
    public FunctionRegistry lookUpIn(FunctionRegistry functions) {
        if (custom != null) {
            return functions.with(name, custom);
        }
        return byName
                        || functions.custom(name) == null
                        || !FunctionRegistry.builtIn().contains(name)
                ? functions
                : FunctionRegistry.builtIn();
    }

    /** Whether SQL text has this call as an operator or other syntax, and not by its name. */
    public boolean isSyntax() {
        return !byName && origin() != null;
    }

    /** In lower case. */
    public String name() {
        return name;
    }

    public List<Expression> arguments() {
        return filtered ? children().subList(0, children().size() - 1) : children();
    }

    public boolean distinct() {
        return distinct;
    }

    public @Nullable Expression filter() {
        return filtered ? child(children().size() - 1) : null;
    }

    public boolean ignoreNulls() {
        return ignoreNulls;
    }

    /** Whether this is {@code count(*)}, whose star stands for the row and not for its columns. */
    public boolean countsRows() {
        return name.equals("count")
                && !distinct
                && arguments().size() == 1
                && child(0) instanceof Star star
                && star.isBare();
    }

    /** Whether this has the name of a function that puts rows into periods of time. */
    public boolean isTimeWindow() {
        return name.equals("window") || name.equals("session_window");
    }

    @Override
    protected int ownKinds() {
        return isTimeWindow() ? NodeKinds.TIME_WINDOW : 0;
    }

    @Override
    protected List<?> properties() {
        return Arrays.asList(name, distinct, filtered, ignoreNulls, custom);
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new UnresolvedFunction(this, newChildren, byName, custom);
    }

    @Override
    protected String render(Function<Expression, String> show) {
        String operator = custom == null ? renderOperator(show) : null;
        if (operator != null) {
            return operator;
        }
        Expression filter = filter();
        List<Expression> plain = arguments().subList(0, OrderingKey.firstIn(arguments()));
        List<Expression> keys = arguments().subList(plain.size(), arguments().size());
        return (custom == null ? name : custom.name()) + "(" + (distinct ? "DISTINCT " : "")
                + (countsRows() ? "1" : join(plain, ", ", show)) + ")"
                + (keys.isEmpty() ? "" : " WITHIN GROUP (ORDER BY " + join(keys, ", ", show) + ")")
                + (filter == null ? "" : " FILTER (WHERE " + show.apply(filter) + ")");
    }

    private @Nullable String renderOperator(Function<Expression, String> show) {
        if (arguments().size() != 2) {
            return name.equals("~") ? "~" + join(arguments(), ", ", show) : null;
        }
        return switch (name) {
            case "&", "|", "^" -> "(" + join(arguments(), " " + name + " ", show) + ")";
            case "like" -> join(arguments(), " LIKE ", show);
            case "get_item" -> join(arguments(), "[", show) + "]";
            case "extract" -> "extract(" + join(arguments(), " FROM ", show) + ")";
            default -> null;
        };
    }
}
