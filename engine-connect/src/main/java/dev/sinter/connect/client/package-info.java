/** What the server keeps for one session of a client. */
@NullMarked
package dev.sinter.connect.client;

import org.jspecify.annotations.NullMarked;
