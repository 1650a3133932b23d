/** The format {@code binaryFile}: a row for each file, with its path, time, length and bytes. */
package dev.sinter.files.binary;
