/**
 * Clients' Python functions, and the child processes that run them. The program of those processes is this package's
 * resources, and starts at {@code supervisor.py}.
 */
@NullMarked
package dev.sinter.connect.python;

import org.jspecify.annotations.NullMarked;
