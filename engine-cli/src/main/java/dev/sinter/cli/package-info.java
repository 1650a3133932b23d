/** The command line: the shell, and scripts whose results are printed as tables, CSV or JSON. */
@NullMarked
package dev.sinter.cli;

import org.jspecify.annotations.NullMarked;
