/**
 * The JDBC driver, for URLs of the form {@code jdbc:sinter:[key=value;...]}, and its data source. The abstract
 * classes hold options, refusals and methods that only vary others.
 */
@NullMarked
package dev.sinter.jdbc;

import org.jspecify.annotations.NullMarked;
