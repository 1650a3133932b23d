/**
 * The JDBC driver, for URLs of the form {@code jdbc:sinter:[key=value;...]}. The abstract classes hold only the
 * methods that it refuses; the final ones hold what it does.
 */
@NullMarked
package dev.sinter.jdbc;

import org.jspecify.annotations.NullMarked;
