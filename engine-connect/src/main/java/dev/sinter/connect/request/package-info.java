/** Carries out what a client asks: queries, commands, questions about plans, and settings. */
@NullMarked
package dev.sinter.connect.request;

import org.jspecify.annotations.NullMarked;
