/**
 * Draws a query's metrics as one HTML page, which needs no other file and no network. Everything is laid out
 * here, so the page can be read without its script.
 */
@NullMarked
package dev.sinter.profile;

import org.jspecify.annotations.NullMarked;
