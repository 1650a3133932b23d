package dev.sinter.context;

import dev.sinter.SinterException;
import dev.sinter.expression.Implementation;
import java.io.Serializable;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The application's code that a call site runs. See {@link Implementation#calling}.
 *
 * @param description what errors call it, such as {@code the function twice}
 * @param type the class of the object that is called
 */
public record UserCode(String description, Class<?> type) implements Serializable {
    /** Carries an error of the engine's own, such as a value that does not fit, out of a call of the code. */
    public static final class Misfit extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final SinterException error;

        public Misfit(SinterException error) {
            super(error.getMessage(), null, false, false);
            this.error = error;
        }
    }

    private static final AtomicLong TOKENS_GIVEN = new AtomicLong();
    private static final ClassValue<Long> TOKENS = new ClassValue<>() {
        @Override
        protected Long computeValue(Class<?> type) {
            return TOKENS_GIVEN.getAndIncrement();
        }
    };

    /**
     * A number that no other class has. Generated source holds it, so that each class of lambda gets call sites of its
     * own, which the JIT inlines, and yet the cache of compiled classes holds on to none of the application's.
     */
    public long token() {
        return TOKENS.get(type);
    }

    /** Another JVM could not find a lambda's class by its name, and only generated code needs the class. */
    private Object writeReplace() {
        return new UserCode(description, UserCode.class);
    }

    /** The query's error for what the code threw. It is never a data error, so no try_ function swallows it. */
    public SinterException failure(Throwable thrown) {
        if (thrown instanceof Misfit misfit) {
            return SinterException.from(misfit.error);
        }
        if (thrown instanceof OutOfMemoryError) {
            return SinterException.from(thrown);
        }
        return new SinterException("38000", "An exception came from " + description + ": " + thrown, thrown);
    }
}
