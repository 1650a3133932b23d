/** The operators that hand large batches to code outside the engine. They stand between stages in every mode. */
@NullMarked
package dev.sinter.physical.batch;

import org.jspecify.annotations.NullMarked;
