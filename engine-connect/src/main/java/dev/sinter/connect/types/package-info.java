/** The protocol's types and literals, to and from the engine's. */
@NullMarked
package dev.sinter.connect.types;

import org.jspecify.annotations.NullMarked;
