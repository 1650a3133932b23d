/** Whether an expression may be moved or repeated. */
@NullMarked
package dev.sinter.optimizer.safety;

import org.jspecify.annotations.NullMarked;
