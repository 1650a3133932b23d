/**
 * Tables whose rows are in files: how they are found, the options that describe them, and a package for each
 * format.
 */
@NullMarked
package dev.sinter.files;

import org.jspecify.annotations.NullMarked;
