/** The command line: runs SQL from an argument or a file, and prints results as tables, CSV or JSON. */
@NullMarked
package dev.sinter.cli;

import org.jspecify.annotations.NullMarked;
