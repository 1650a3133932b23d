package dev.sinter.sql;

import dev.sinter.Functions;

/** {@link Functions}, for programs that write {@code functions.col("a")}. */
@SuppressWarnings("IdentifierName")
public final class functions extends Functions {
    private functions() {}
}
