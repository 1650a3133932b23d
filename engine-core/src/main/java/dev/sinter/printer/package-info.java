/** Turns an analyzed plan into Spark SQL with the same meaning. SqlPrinter is the entry point. */
@NullMarked
package dev.sinter.printer;

import org.jspecify.annotations.NullMarked;
