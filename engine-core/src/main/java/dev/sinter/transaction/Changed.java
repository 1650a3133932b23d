package dev.sinter.transaction;

import java.util.List;

/** A state of a {@link Participant}, with the changes that led to it, in their order. */
public record Changed<S, C>(S state, List<C> changes) {
    public static <S, C> Changed<S, C> of(S state, C change) {
        return new Changed<>(state, List.of(change));
    }
}
