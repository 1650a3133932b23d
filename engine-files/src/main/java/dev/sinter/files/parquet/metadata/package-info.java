/**
 * What a Parquet file says about itself: its footer, and the Thrift compact protocol that footers and page
 * headers are written in.
 */
@NullMarked
package dev.sinter.files.parquet.metadata;

import org.jspecify.annotations.NullMarked;
