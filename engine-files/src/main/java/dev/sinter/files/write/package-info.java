/**
 * The {@code TableWriter}s of paths: one file, or a folder of part files. They decide the save modes, the partition
 * folders and what may be replaced, and leave publishing to {@code Staging}.
 */
@NullMarked
package dev.sinter.files.write;

import org.jspecify.annotations.NullMarked;
