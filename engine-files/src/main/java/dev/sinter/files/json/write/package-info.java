/** The lines of JSON files, as they are written. */
@NullMarked
package dev.sinter.files.json.write;

import org.jspecify.annotations.NullMarked;
