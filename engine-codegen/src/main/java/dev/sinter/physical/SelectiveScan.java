package dev.sinter.physical;

import dev.sinter.codegen.CodegenContext;
import dev.sinter.codegen.CodegenSupport;
import dev.sinter.codegen.Downstream;
import dev.sinter.codegen.Producer;
import dev.sinter.expression.Expression;

/** A scan whose loop can take over the condition of the filter above it, and test it without branches. */
public interface SelectiveScan extends CodegenSupport {
    /** Produces only the rows for which a condition is true. */
    Producer produceWhere(Expression condition, CodegenContext context, Downstream downstream);
}
