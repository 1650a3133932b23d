/** The conditions that an application's table is offered, as plain data. */
@NullMarked
package dev.sinter.source;

import org.jspecify.annotations.NullMarked;
