/** The seam between tables of files and the formats that decode and encode single files. */
@NullMarked
package dev.sinter.files.format;

import org.jspecify.annotations.NullMarked;
