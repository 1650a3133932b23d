/** The pages in which rows wait between two pipelines, and the partitioners that deal them out. */
@NullMarked
package dev.sinter.runtime.exchange;

import org.jspecify.annotations.NullMarked;
