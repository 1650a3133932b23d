/** What the JSON and CSV functions share: their options, their schema strings, and the text of single values. */
@NullMarked
package dev.sinter.function.document;

import org.jspecify.annotations.NullMarked;
