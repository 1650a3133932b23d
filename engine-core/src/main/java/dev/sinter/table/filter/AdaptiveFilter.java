package dev.sinter.table.filter;

/**
 * One worker's form of a filter, with what it has lately passed.
 *
 * @param <W> a window of rows with those that are still wanted, as the scan keeps it
 */
public abstract class AdaptiveFilter<W> {
    /** Which rows pass, as far as is known without looking at them. */
    public enum Verdict {
        NONE,
        SOME,
        ALL
    }

    /** Whether rows that fail may be kept all the same, so that the filter can rest while it does not pay. */
    public boolean advisory;

    final SelectivityTracker history = new SelectivityTracker();

    protected AdaptiveFilter(boolean advisory) {
        this.advisory = advisory;
    }

    /** Asked for each window. Only {@code SOME} leads to {@link #apply}. */
    protected Verdict verdict(W window) {
        return Verdict.SOME;
    }

    /** Drops those that fail of the window's {@code count} wanted rows, at least one, and counts the rest. */
    protected abstract int apply(W window, int count);

    /** About how many processor cycles a row takes. */
    protected abstract double cost();

    final double costPerRejection() {
        return cost() / (1.001 - history.passRate());
    }
}
