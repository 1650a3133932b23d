/** Functions on strings and binary values. They work on UTF-8 bytes, and count positions in code points. */
@NullMarked
package dev.sinter.function.text;

import org.jspecify.annotations.NullMarked;
