/** Regular expressions in the syntax of java.util.regex, matched without making a String for each row. */
@NullMarked
package dev.sinter.function.regex;

import org.jspecify.annotations.NullMarked;
