/**
 * The log of a Delta Lake table: its actions, the snapshot that they add up to, and the deletion vectors that they name.
 * An action is read from and written as a {@link dev.sinter.files.delta.log.JsonObject}, in commits and checkpoints alike.
 */
@NullMarked
package dev.sinter.files.delta.log;

import org.jspecify.annotations.NullMarked;
