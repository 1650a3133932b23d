package dev.sinter.connect.arrow;

/** What is wrong with a stream, on its way to {@link ArrowReader}, which knows whose stream it is. */
@SuppressWarnings("serial")
final class DamagedStream extends RuntimeException {
    DamagedStream(String fault) {
        super(fault);
    }
}
