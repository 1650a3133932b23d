/**
 * Turns the operators of one stage into the Java source of one class: the produce/consume protocol, expression
 * templates and method splitting.
 */
@NullMarked
package dev.sinter.codegen;

import org.jspecify.annotations.NullMarked;
