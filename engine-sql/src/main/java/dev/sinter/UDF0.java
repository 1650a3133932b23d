package dev.sinter;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A scalar function of no arguments, for {@link UDFRegistration}. NULL is null. Several threads call it at once. */
@FunctionalInterface
public interface UDF0<R> extends Serializable {
    @Nullable
    R call() throws Exception;
}
