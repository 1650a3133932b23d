/**
 * Tables whose rows are in files. {@link dev.sinter.files.FileTable} joins three parts that know nothing of each other:
 *
 * <ul>
 *   <li>which files there are: {@code FileIndex} lists them for each query, and {@code PartitionColumns} reads the
 *       names of their folders;
 *   <li>how a format reads them: {@code FileDecoder} holds the format and the stored columns, and opens one file at a
 *       time. Formats register themselves in {@code files.format}, and each has a package;
 *   <li>how a commit is published: {@code files.write} writes part files under a hidden name, and {@code
 *       files.access.Staging} moves them into place wholly or not at all.
 * </ul>
 *
 * A {@code FileSnapshot} is the files of one query, less those that it has pruned.
 */
@NullMarked
package dev.sinter.files;

import org.jspecify.annotations.NullMarked;
