/** The gRPC service: who may call, whose session a call is, and operations that outlive a call. */
@NullMarked
package dev.sinter.connect.service;

import org.jspecify.annotations.NullMarked;
