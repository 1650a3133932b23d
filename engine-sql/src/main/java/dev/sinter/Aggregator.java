package dev.sinter;

import java.io.Serializable;

/**
 * An aggregate function over objects, as Spark's class of this name. Use it by {@link #toColumn} or
 * {@link Functions#udaf(Aggregator, Encoder)}. Its buffers stay objects, so it runs as a {@link UserAggregate} does.
 *
 * @param <I> the input, which is null for NULL
 * @param <B> the buffer
 * @param <O> the result
 */
public abstract class Aggregator<I, B, O> implements Serializable {
    private static final long serialVersionUID = 1;

    protected Aggregator() {}

    /** A new buffer over no rows. */
    public abstract B zero();

    /** The buffer with one more row. It may change the given buffer and return that. */
    public abstract B reduce(B buffer, I input);

    /** The buffer over the rows of both. It may change and return either. */
    public abstract B merge(B left, B right);

    public abstract O finish(B buffer);

    /** Never called, so it may return null. */
    public abstract Encoder<B> bufferEncoder();

    public abstract Encoder<O> outputEncoder();

    /** This aggregate over the whole objects of the Dataset that takes the column. */
    public TypedColumn<I, O> toColumn() {
        return new TypedColumn<>(TypedAggregates.call(this), outputEncoder());
    }
}
