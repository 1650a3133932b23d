package dev.sinter.faults;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts I/O calls, and fails the chosen one. */
final class Faults {
    final AtomicInteger openFiles = new AtomicInteger();

    private int callsLeft;
    private String message = "";
    private String failedCall = "";

    synchronized void failAt(int call, String words) {
        callsLeft = call;
        message = words;
        failedCall = "";
    }

    /** Stops failing, and returns the kind of call that failed, which is empty if none did. */
    synchronized String stop() {
        callsLeft = 0;
        return failedCall;
    }

    synchronized void count(String call) throws IOException {
        if (callsLeft > 0 && --callsLeft == 0) {
            failedCall = call;
            throw new IOException(message);
        }
    }
}
