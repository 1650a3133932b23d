package dev.sinter.runtime;

/**
 * An operator that prepares a state of type {@code S} for all workers to share, such as a join's table. Plans are
 * immutable, so the run keeps it. If it is {@link Releasable}, it is released once the operator's rows have been read.
 */
public interface Stateful<S> {}
