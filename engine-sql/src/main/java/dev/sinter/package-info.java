/**
 * What an application imports. Start from {@link dev.sinter.Session}, which runs SQL and makes
 * {@link dev.sinter.DataFrame}s.
 */
@NullMarked
package dev.sinter;

import org.jspecify.annotations.NullMarked;
