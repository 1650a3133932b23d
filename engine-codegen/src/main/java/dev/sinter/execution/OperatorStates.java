package dev.sinter.execution;

import dev.sinter.runtime.Operator;
import dev.sinter.runtime.Releasable;
import dev.sinter.runtime.Stateful;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;

/** What the operators of one run have prepared, each of the type that it declares. Thread-safe. */
final class OperatorStates {
    private final Map<Stateful<?>, Object> states = Collections.synchronizedMap(new IdentityHashMap<>());

    <S> void put(Stateful<S> operator, S state) {
        states.put(operator, state);
    }

    @SuppressWarnings("unchecked") // Only put adds a state.
    <S> S get(Stateful<S> operator) {
        return (S) Objects.requireNonNull(states.get(operator), "not prepared");
    }

    void release(Operator operator) {
        if (operator instanceof Stateful<?> owner && states.remove(owner) instanceof Releasable state) {
            state.release();
        }
    }
}
