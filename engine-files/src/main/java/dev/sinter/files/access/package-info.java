/** What all file formats share: the user's options, and the files that a path stands for. */
@NullMarked
package dev.sinter.files.access;

import org.jspecify.annotations.NullMarked;
