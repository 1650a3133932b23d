package dev.sinter;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A scalar function of nine arguments. See {@link UDF1}. */
@FunctionalInterface
public interface UDF9<T1, T2, T3, T4, T5, T6, T7, T8, T9, R> extends Serializable {
    @Nullable
    R call(T1 t1, T2 t2, T3 t3, T4 t4, T5 t5, T6 t6, T7 t7, T8 t8, T9 t9) throws Exception;
}
