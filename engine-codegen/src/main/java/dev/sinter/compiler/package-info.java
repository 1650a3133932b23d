/** Compiles generated source with Janino, and keeps the classes that may be wanted again. */
@NullMarked
package dev.sinter.compiler;

import org.jspecify.annotations.NullMarked;
