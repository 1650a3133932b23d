/** Spark SQL's data types and schemas, and the few physical layouts that carry all of them. */
@NullMarked
package dev.sinter.types;

import org.jspecify.annotations.NullMarked;
