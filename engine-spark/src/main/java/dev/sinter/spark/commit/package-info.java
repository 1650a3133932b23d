/** Puts new files in the place of old ones on Hadoop's file systems, and undoes that if it is cut short. */
@NullMarked
package dev.sinter.spark.commit;

import org.jspecify.annotations.NullMarked;
