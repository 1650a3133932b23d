/** The relations without an input: files, tables, the client's own rows and the catalog. */
@NullMarked
package dev.sinter.connect.source;

import org.jspecify.annotations.NullMarked;
