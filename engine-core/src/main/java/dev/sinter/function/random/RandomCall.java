package dev.sinter.function.random;

import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.ScalarFunction;
import dev.sinter.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One written call of a random function. Each worker draws from a stream of its own, and the streams are numbered as
 * Spark's partitions are. A query with a seed runs on one worker, which makes it repeatable, with the sequence that
 * Spark gives for a single partition. No two draws are equal, so none is shared.
 */
public final class RandomCall implements ScalarFunction {
    private final String name;
    private final String method;
    private final @Nullable Long seed;
    private final boolean ordered;
    private final AtomicInteger streams = new AtomicInteger();

    RandomCall(String name, String method, @Nullable Long seed, boolean ordered) {
        this.name = name;
        this.method = method;
        this.seed = seed;
        this.ordered = ordered;
    }

    /** The same draw from its beginning, for a new execution of a plan that a view or a DataFrame keeps. */
    public RandomCall restarted() {
        return new RandomCall(name, method, seed, ordered);
    }

    RandomCall withSeed(long given) {
        return new RandomCall(name, method.equals("nextUuid") ? "nextSeededUuid" : method, given, true);
    }

    /** Whether the values are promised for rows in their order, so that one worker must take them all. */
    public boolean ordered() {
        return ordered;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Implementation implement(List<Expression> arguments, DataType result) {
        return Implementation.of(RandomStreams.class, method, this);
    }

    @Override
    public String render(List<String> arguments) {
        List<String> shown = new ArrayList<>(arguments);
        if (seed != null) {
            shown.add(seed.toString());
        }
        return ScalarFunction.super.render(shown);
    }

    int nextStream() {
        return streams.getAndIncrement();
    }

    long nextSeed() {
        return seed != null
                ? seed + nextStream()
                : java.util.concurrent.ThreadLocalRandom.current().nextLong();
    }
}
