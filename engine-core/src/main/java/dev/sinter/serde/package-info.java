/** Values as CSV and JSON hold them. The functions on such text and the readers and writers of files share this. */
@NullMarked
package dev.sinter.serde;

import org.jspecify.annotations.NullMarked;
