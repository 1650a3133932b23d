/** Dates and times as people spell them, which detection finds in CSV and in JSON alike. */
@NullMarked
package dev.sinter.files.dates;

import org.jspecify.annotations.NullMarked;
