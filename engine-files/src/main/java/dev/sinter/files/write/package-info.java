/**
 * The {@code TableWriter}s of paths: one file, or a folder of part files. They decide the save modes, the partition
 * folders and what may be replaced, and leave publishing to {@code Staging}.
 *
 * <p>A {@code ParallelWrite} deals morsels to the workers. Each {@code WorkerShare} routes its rows and encodes them into
 * blocks, the {@code WriteQueue} gives the blocks their offsets in order, and any worker writes them there.
 */
@NullMarked
package dev.sinter.files.write;

import org.jspecify.annotations.NullMarked;
