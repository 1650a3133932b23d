package dev.sinter;

/**
 * The memory that all sessions of this process share, in bytes, at one moment.
 *
 * <pre>{@code
 * MemoryUsage usage = session.catalog().memoryUsage();
 * long free = usage.limit() - usage.stored() - usage.working();
 * }</pre>
 *
 * @param limit what tables and queries may hold together
 * @param stored what tables, caches, and the rows being loaded or collected hold
 * @param working what the operators of running queries and open results hold
 */
public record MemoryUsage(long limit, long stored, long working) {}
