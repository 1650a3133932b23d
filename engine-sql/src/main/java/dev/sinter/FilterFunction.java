package dev.sinter;

import dev.sinter.encoding.ObjectFunctions;
import java.io.Serializable;

/** Decides whether an object stays, as in {@code orders.filter(o -> o.amount() > 100)}. */
@FunctionalInterface
public interface FilterFunction<T> extends ObjectFunctions.Predicate<T>, Serializable {
    @Override
    boolean call(T value) throws Exception;
}
