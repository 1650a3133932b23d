package dev.sinter;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A scalar function of two arguments, for {@link UDFRegistration}. NULL is null. Several threads call it at once. */
@FunctionalInterface
public interface UDF2<T1, T2, R> extends Serializable {
    @Nullable
    R call(T1 first, T2 second) throws Exception;
}
