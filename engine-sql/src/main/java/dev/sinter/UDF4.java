package dev.sinter;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A scalar function of four arguments, for {@link UDFRegistration}. NULL is null. Several threads call it at once. */
@FunctionalInterface
public interface UDF4<T1, T2, T3, T4, R> extends Serializable {
    @Nullable
    R call(T1 first, T2 second, T3 third, T4 fourth) throws Exception;
}
