package dev.sinter.runtime;

import java.util.ArrayList;
import java.util.List;

/**
 * The pieces of work into which an operator's output is divided.
 *
 * @param count how many there are, numbered from 0 in the order of their rows
 * @param barriers in rising order, the morsels that may not start until all before them have ended
 * @param drains whether each worker holds rows back until it is opened on {@link #DRAIN}, after all morsels
 */
public record Morsels(int count, List<Integer> barriers, boolean drains) {
    public static final int DRAIN = Integer.MAX_VALUE;

    public static Morsels of(int count) {
        return new Morsels(count, List.of(), false);
    }

    /** These morsels and then the other's, which may run at the same time. */
    public Morsels plus(Morsels other) {
        List<Integer> all = new ArrayList<>(barriers);
        for (int barrier : other.barriers) {
            all.add(count + barrier);
        }
        return new Morsels(Math.addExact(count, other.count), all, drains || other.drains);
    }

    /** These morsels and, once they have ended, some more. */
    public Morsels then(int more) {
        return plus(new Morsels(more, List.of(0), false));
    }

    public Morsels draining() {
        return new Morsels(count, barriers, true);
    }

    /** The end of the run of morsels that may start once all before {@code first} have ended. */
    public int endOfPhase(int first) {
        for (int barrier : barriers) {
            if (barrier > first) {
                return barrier;
            }
        }
        return count;
    }
}
