package dev.sinter.types.ops;

import java.util.List;

/** Names a static {@link Scalar} method, which generated code calls directly, and its prepared constants. */
public record ScalarMethod(Class<?> owner, String name, List<Object> prepared) {
    static ScalarMethod of(Class<?> owner, String name, Object... prepared) {
        return new ScalarMethod(owner, name, List.of(prepared));
    }
}
