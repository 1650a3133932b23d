package dev.sinter.transaction;

import dev.sinter.context.Cancellation;

/**
 * What transactions need to know of a kind of table, or of the catalog. Its {@link Versioned} does the rest.
 *
 * @param <S> an immutable state, such as a table's rows at one moment
 * @param <C> what one statement did to a state
 */
public interface Participant<S, C> {
    /**
     * Moves the changes of an {@link OpenTransaction} onto the state that is committed by now, which may still be the one
     * that it began with. It fails with SQLSTATE 40001 if they do not fit. No other commit changes the table meanwhile.
     */
    Changed<S, C> replay(S base, Changed<S, C> own, S latest, Cancellation cancellation);

    /** Whether a change, such as an overwrite, conflicts with every other. */
    default boolean needsSameRows(C change) {
        return false;
    }

    /** Notes that one more holder can see a state. */
    default void hold(S state) {}

    /** Takes back one {@link #hold}. */
    default void release(S state) {}

    /** Notes that a change will never be committed. */
    default void abandon(C change) {}

    /** Whether the {@link CommitLog}, if there is one, has to know of the step from one state to another. */
    default boolean isLasting(S before, S after) {
        return true;
    }

    /** Notes a commit while all others wait, so it must be brief and cannot fail. */
    default void published(S before, Changed<S, C> after) {}
}
