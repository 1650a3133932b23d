/** The tables and views that a session knows by name. */
@NullMarked
package dev.sinter.catalog;

import org.jspecify.annotations.NullMarked;
