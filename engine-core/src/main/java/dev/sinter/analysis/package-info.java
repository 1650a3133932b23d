/**
 * Turns an unresolved plan into one with every name looked up, every type coerced and every rule of the language
 * checked, in one bottom-up pass with a small class for each construct.
 */
@NullMarked
package dev.sinter.analysis;

import org.jspecify.annotations.NullMarked;
