/** Encryption, by the JDK's ciphers. */
@NullMarked
package dev.sinter.function.cipher;

import org.jspecify.annotations.NullMarked;
