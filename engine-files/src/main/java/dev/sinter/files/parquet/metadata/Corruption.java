package dev.sinter.files.parquet.metadata;

import dev.sinter.SinterException;

/** The failures of a file that breaks the format. Whoever knows the file, row group and column adds them. */
public final class Corruption {
    private Corruption() {}

    /** A failure whose cause is a clause in lower case, such as "a page is cut short". */
    public static SinterException of(String cause) {
        return new SinterException("22000", cause);
    }

    /** Whether bytes that nothing has read are all zeros, with which some writers pad a page. */
    public static boolean isPadding(byte[] bytes, int start, int end) {
        for (int i = start; i < end; i++) {
            if (bytes[i] != 0) {
                return false;
            }
        }
        return true;
    }

    /** The same failure with its place in front. Cancellation and I/O failures say enough already. */
    public static SinterException at(String place, SinterException failure) {
        String state = failure.sqlState();
        if (state.startsWith("57") || state.startsWith("58") || failure.reason().startsWith("Cannot read ")) {
            return failure;
        }
        SinterException placed =
                new SinterException(state, "Cannot read " + place + ": " + failure.reason(), failure.getCause());
        return failure.isDataError() ? placed.named("FAILED_READ_FILE.NO_HINT") : placed.namedAs(failure);
    }
}
