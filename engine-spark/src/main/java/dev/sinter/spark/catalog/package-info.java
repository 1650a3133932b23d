/** Spark's own tables and views, Hive's among them, as tables that a query can name. */
@NullMarked
package dev.sinter.spark.catalog;

import org.jspecify.annotations.NullMarked;
