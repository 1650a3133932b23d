package dev.sinter;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A scalar function of one argument, for {@link UDFRegistration}. NULL is null. Several threads call it at once. */
@FunctionalInterface
public interface UDF1<T1, R> extends Serializable {
    @Nullable
    R call(T1 first) throws Exception;
}
