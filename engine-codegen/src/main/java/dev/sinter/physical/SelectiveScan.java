package dev.sinter.physical;

import dev.sinter.codegen.CodegenContext;
import dev.sinter.codegen.CodegenSupport;
import dev.sinter.codegen.Downstream;
import dev.sinter.codegen.Producer;
import dev.sinter.expression.Expression;

/** A scan that, unless it {@link #needsLoop}, takes over the filter above it and tests it without branches. */
public interface SelectiveScan extends CodegenSupport {
    /** Produces only the rows for which a condition is true. */
    Producer produceWhere(Expression condition, CodegenContext context, Downstream downstream);
}
