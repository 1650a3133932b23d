package dev.sinter;

import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.function.CustomFunction;
import java.util.List;

/**
 * A function of the application's, which DataFrames can call without registering it. It is immutable.
 *
 * <pre>{@code
 * UserDefinedFunction half = udf((DoubleUnaryOperator) x -> x / 2);
 * orders.select(half.apply(col("amount")));
 * }</pre>
 */
public final class UserDefinedFunction {
    /** Makes the engine's form of a function. */
    interface Definition {
        CustomFunction create(String name, boolean deterministic);
    }

    private final Definition definition;
    private final String name;
    private final boolean deterministic;
    private final CustomFunction function;

    UserDefinedFunction(Definition definition) {
        this(definition, "UDF", true);
    }

    private UserDefinedFunction(Definition definition, String name, boolean deterministic) {
        this.definition = definition;
        this.name = name;
        this.deterministic = deterministic;
        this.function = definition.create(name, deterministic);
    }

    /** A call of the function. */
    public Column apply(Column... arguments) {
        return Column.of(new UnresolvedFunction("udf", JavaLiterals.all(List.of(arguments))).boundTo(function));
    }

    /** The same function, under a name for columns, plans and errors. */
    public UserDefinedFunction withName(String newName) {
        return new UserDefinedFunction(definition, newName, deterministic);
    }

    /**
     * The same function, as one that may give another result each time or has effects. No call of it is folded, shared
     * with another, repeated or moved.
     */
    public UserDefinedFunction asNondeterministic() {
        if (function.kind() == CustomFunction.Kind.AGGREGATE) {
            throw SinterException.unsupported("an aggregate function that is not deterministic");
        }
        return new UserDefinedFunction(definition, name, false);
    }

    /** Whether equal arguments are taken to give equal results, as they are until {@link #asNondeterministic}. */
    public boolean deterministic() {
        return deterministic;
    }

    /** This function. It gives NULL wherever its code returns null, so the promise changes nothing. */
    public UserDefinedFunction asNonNullable() {
        return this;
    }

    CustomFunction function() {
        return function;
    }
}
