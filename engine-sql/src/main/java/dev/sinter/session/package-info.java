/** One session's settings, catalog and engine, and the way a statement takes through them. */
@NullMarked
package dev.sinter.session;

import org.jspecify.annotations.NullMarked;
