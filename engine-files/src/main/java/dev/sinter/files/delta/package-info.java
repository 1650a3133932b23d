/**
 * Delta Lake tables by path. {@link dev.sinter.files.delta.DeltaTable} joins three packages: {@code log} says which files
 * count at a version, {@code scan} reads those, and {@code write} adds files and commits.
 */
@NullMarked
package dev.sinter.files.delta;

import org.jspecify.annotations.NullMarked;
