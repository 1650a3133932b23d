/** CharsetFunctions between bytes and text: hexadecimal, Base64, character sets and URLs. */
@NullMarked
package dev.sinter.function.encoding;

import org.jspecify.annotations.NullMarked;
