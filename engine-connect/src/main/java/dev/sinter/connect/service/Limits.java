package dev.sinter.connect.service;

import dev.sinter.memory.MemoryPool;
import java.time.Duration;

/**
 * What a server allows, and how long it waits.
 *
 * @param messageBytes the size of a request, and of a compressed plan once it is unpacked
 * @param running the queries, commands and analyses that run at one time, of which one session may have a quarter
 * @param unreadBytes the responses that all operations together keep for their clients
 * @param detached how long an operation lasts while no call listens to it
 * @param vanished how long a session lasts after its client's connection has closed
 * @param quiet after how long without a call a client may close its connection and yet be there
 * @param idle how long a session lasts without a call, and a result without being read
 */
public record Limits(
        int messageBytes,
        int sessions,
        int running,
        long unreadBytes,
        Duration detached,
        Duration vanished,
        Duration quiet,
        Duration idle) {
    /** Messages within messages. A step of a DataFrame takes two, so the engine's own limit comes first. */
    static final int MESSAGE_DEPTH = 25_000;

    /** As in Spark. With a small heap it is less, since the network's buffers are limited to the heap's size. */
    private static final int MOST_MESSAGE_BYTES = 128 << 20;

    private static final int MOST_SESSIONS = 1000;
    private static final int MOST_RUNNING = 512;

    /** Each holds a batch or two that no budget counts. */
    private static final long HEAP_PER_OPERATION = 4 << 20;

    /** gRPC's clients close a connection that has been unused for 30 minutes, and open another when they need it. */
    private static final Duration QUIET = Duration.ofMinutes(25);

    /** On one machine a connection closes because its process has ended. Over a network it may soon be back. */
    public static Limits standard(boolean overNetwork) {
        long heap = Runtime.getRuntime().maxMemory();
        return new Limits(
                (int) Math.min(MOST_MESSAGE_BYTES, heap / 8),
                MOST_SESSIONS,
                (int) Math.min(MOST_RUNNING, heap / HEAP_PER_OPERATION),
                MemoryPool.process().limit() / 8,
                Duration.ofSeconds(overNetwork ? 60 : 5),
                Duration.ofSeconds(overNetwork ? 1800 : 15),
                QUIET,
                Duration.ofHours(8));
    }

    public Limits withIdle(Duration timeout) {
        return new Limits(messageBytes, sessions, running, unreadBytes, detached, vanished, quiet, timeout);
    }

    /** The requests that are on their way in, all together. */
    long arrivingBytes() {
        return 2L * messageBytes;
    }

    int runningPerSession() {
        return Math.max(1, running / 4);
    }

    /** Whether more than a time has passed since a reading of {@link System#nanoTime}. */
    static boolean hasPassed(Duration time, long since) {
        return Duration.ofNanos(System.nanoTime() - since).compareTo(time) > 0;
    }
}
