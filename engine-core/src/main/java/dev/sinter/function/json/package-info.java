/** Functions that read and write JSON text. Jackson is loaded only when one of them is called. */
@NullMarked
package dev.sinter.function.json;

import org.jspecify.annotations.NullMarked;
