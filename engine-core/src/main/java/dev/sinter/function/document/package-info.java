/** The arguments that the JSON and CSV functions share: options and schema strings. */
@NullMarked
package dev.sinter.function.document;

import org.jspecify.annotations.NullMarked;
