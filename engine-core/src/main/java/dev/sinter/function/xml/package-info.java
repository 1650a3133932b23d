/** Functions on XML text, over the JDK's parser, which is kept from reading anything but that text. */
@NullMarked
package dev.sinter.function.xml;

import org.jspecify.annotations.NullMarked;
