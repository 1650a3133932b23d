package dev.sinter;

import dev.sinter.extension.BoxedAggregate;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate function. Each worker folds its rows of a group into a state, and the states are then merged in any
 * order. One thread at a time uses a state, which is any object and is copied only between the executors of
 * a cluster.
 *
 * <pre>{@code
 * class Product implements UserAggregate<Double, Double, Double> {
 *     public Double zero() { return 1.0; }
 *     public Double add(Double state, Double value) { return state * value; }
 *     public Double merge(Double left, Double right) { return left * right; }
 *     public Double finish(Double state) { return state; }
 * }
 * session.udf().register("product", new Product(), DataTypes.DoubleType);
 * }</pre>
 *
 * @param <I> the argument, or {@link Row} for several
 * @param <S> the state
 * @param <R> the result
 */
public interface UserAggregate<I, S, R> extends BoxedAggregate.Steps<I, S, R> {
    /** A new state over no rows. */
    @Override
    S zero();

    /** The state with one more row. It may change the given state and return that. */
    @Override
    S add(S state, I input);

    /** The state over the rows of both. It may change and return either. */
    @Override
    S merge(S left, S right);

    /** The result, or null for NULL. It must leave the state as it is, since a window goes on to add rows. */
    @Override
    @Nullable
    R finish(S state);

    /** About how much heap a state holds, for the memory limit. It is asked after every row. */
    @Override
    default long bytesOf(S state) {
        return 32;
    }
}
