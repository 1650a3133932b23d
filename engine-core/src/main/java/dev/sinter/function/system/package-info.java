/** Functions about the engine and the session. */
@NullMarked
package dev.sinter.function.system;

import org.jspecify.annotations.NullMarked;
