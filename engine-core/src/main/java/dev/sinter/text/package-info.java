/** Values as text: how each type is parsed and printed, on UTF-8 bytes and without allocating. */
@NullMarked
package dev.sinter.text;

import org.jspecify.annotations.NullMarked;
