package dev.sinter;

import dev.sinter.encoding.ObjectFunctions;
import java.io.Serializable;
import java.util.Iterator;

/** Gives any number of objects for one, as in {@code orders.flatMap(o -> o.lines().iterator(), Line.class)}. */
@FunctionalInterface
public interface FlatMapFunction<T, U> extends ObjectFunctions.Expansion<T, U>, Serializable {
    @Override
    Iterator<U> call(T value) throws Exception;
}
