package dev.sinter.encoding;

import java.util.Iterator;

/** The shapes of the lambdas that typed operators call. The public API's interfaces extend them. */
public final class ObjectFunctions {
    private ObjectFunctions() {}

    /** Decides whether an object stays. */
    public interface Predicate<T> {
        boolean call(T value) throws Exception;
    }

    /** Gives one object for another. */
    public interface Mapping<T, U> {
        U call(T value) throws Exception;
    }

    /** Gives any number of objects for one. */
    public interface Expansion<T, U> {
        Iterator<U> call(T value) throws Exception;
    }
}
