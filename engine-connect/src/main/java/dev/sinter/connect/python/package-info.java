/** Clients' Python functions, and the child processes that run them. */
@NullMarked
package dev.sinter.connect.python;

import org.jspecify.annotations.NullMarked;
