/**
 * {@code functions} under Spark's name. It cannot lie beside {@code Functions}, since some disks ignore the case of a
 * file's name.
 */
package dev.sinter.sql;
