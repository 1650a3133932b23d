/** Turns SQL text into unresolved plans and commands. The grammar is in src/main/antlr4. */
@NullMarked
package dev.sinter.parser;

import org.jspecify.annotations.NullMarked;
