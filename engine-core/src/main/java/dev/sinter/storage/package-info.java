/**
 * Tables in memory: immutable row groups of narrow column chunks, the writer that builds them, and the scan that
 * filters them in place.
 */
@NullMarked
package dev.sinter.storage;

import org.jspecify.annotations.NullMarked;
