/**
 * The statements, one small class each, and the rows that CACHE TABLE keeps. A command that fails changes
 * nothing.
 */
@NullMarked
package dev.sinter.command;

import org.jspecify.annotations.NullMarked;
