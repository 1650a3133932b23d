package dev.sinter.files.format;

/**
 * Whether a {@link SchemaGuess} is doubted or confirmed. Scans run on while it is being confirmed, and whichever comes first
 * holds: a guess that a scan has doubted is never confirmed, and one that is confirmed is never doubted. Thread-safe.
 */
public final class GuessStanding {
    private boolean doubted;
    private boolean confirmed;

    /** Stops the statement, unless the guess is confirmed. Rows may have left then, and a fault is the user's to see. */
    public synchronized void doubt() {
        if (!confirmed) {
            doubted = true;
            throw SchemaGuess.refuted();
        }
    }

    /** Takes the outcome of checking all the files, and says whether the guess is confirmed. */
    public synchronized boolean settle(boolean right) {
        doubted |= !right;
        confirmed = !doubted;
        return confirmed;
    }

    public synchronized boolean isDoubted() {
        return doubted;
    }
}
