package dev.sinter.codegen;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What generated code knows within one pair of braces: the expressions that it has evaluated, and how to get the
 * columns that it has not read yet. This gives both lazy evaluation and common subexpressions.
 */
final class BlockScope {
    /** Emits the code for a column when it is first used. A {@code computed} one is more than a load. */
    record Deferred(Supplier<Variable> emit, boolean computed) {}

    private final @Nullable BlockScope outer;
    private final Map<Expression, Variable> evaluated = new HashMap<>();
    private final Map<Attribute, Deferred> deferred = new HashMap<>();

    /** The batches, within a loop that takes every row of them. */
    @Nullable
    LoopInput loop;

    BlockScope(@Nullable BlockScope outer) {
        this.outer = outer;
        loop = outer == null ? null : outer.loop;
    }

    BlockScope outer() {
        return Objects.requireNonNull(outer, "unbalanced braces");
    }

    void remember(Expression expression, Variable value) {
        evaluated.put(expression, value);
    }

    void defer(Attribute column, Deferred how) {
        deferred.put(column, how);
    }

    @Nullable
    Variable valueOf(Expression expression) {
        for (BlockScope scope = this; scope != null; scope = scope.outer) {
            Variable value = scope.evaluated.get(expression);
            if (value != null) {
                return value;
            }
        }
        return null;
    }

    @Nullable
    Deferred deferred(Attribute column) {
        for (BlockScope scope = this; scope != null; scope = scope.outer) {
            Deferred how = scope.deferred.get(column);
            if (how != null) {
                return how;
            }
        }
        return null;
    }
}
