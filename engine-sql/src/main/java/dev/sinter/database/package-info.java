/**
 * A database in a folder: its lock, its catalog on disk, commits to its log, checkpoints, recovery and backups.
 * {@code docs/database.md} describes the folder.
 */
@NullMarked
package dev.sinter.database;

import org.jspecify.annotations.NullMarked;
