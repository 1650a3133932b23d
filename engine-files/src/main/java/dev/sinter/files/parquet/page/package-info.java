/** The pages of a Parquet column chunk, and the codecs that compress them. */
@NullMarked
package dev.sinter.files.parquet.page;

import org.jspecify.annotations.NullMarked;
