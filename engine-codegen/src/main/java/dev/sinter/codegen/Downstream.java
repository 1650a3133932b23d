package dev.sinter.codegen;

import dev.sinter.expression.Attribute;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.runtime.BatchWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What becomes of an operator's rows in its stage.
 *
 * @param consumer emits the code for one row, whose columns are bound in the context
 * @param buffered whether rows reach the stage's output without passing a blocking operator
 * @param stopCheck whether one row can become many buffered ones, so that the loop must be able to pause after any row
 * @param limits conditions, all of which hold for as long as more rows are wanted
 * @param forward set while each row becomes one row of a batch
 * @param counting set if the consumer also counts the row, which a loop over batches can do more cheaply
 */
public record Downstream(
        Runnable consumer,
        boolean buffered,
        boolean stopCheck,
        List<String> limits,
        @Nullable Forward forward,
        @Nullable Counting counting) {

    /** The field that holds an operator's row counter, and the consumer without the counting. */
    record Counting(String counter, Runnable uncounted) {}

    public Downstream(
            Runnable consumer, boolean buffered, boolean stopCheck, List<String> limits, @Nullable Forward forward) {
        this(consumer, buffered, stopCheck, limits, forward, null);
    }

    /**
     * Lets a source hand whole vectors to a {@link BatchWriter}.
     *
     * @param whole whether no loop is needed at all. Otherwise the loop writes the columns that the source lacks
     */
    public record Forward(List<Attribute> columns, String writer, boolean whole) {}

    /** An operator that takes all its input before it gives anything, so that there is never a reason to stop. */
    public static Downstream blocking(Runnable consumer) {
        return new Downstream(consumer, false, false, List.of(), null);
    }

    /** Emits the code for the current row. */
    public void consume() {
        consumer.run();
    }

    /** For the child of an operator that passes on at most one row for each that it gets. */
    public Downstream through(Runnable doConsume) {
        return new Downstream(doConsume, buffered, stopCheck, limits, null);
    }

    /** For the child of an operator that may pass on any number of rows for each that it gets. */
    public Downstream multiplied(Runnable doConsume) {
        return new Downstream(doConsume, buffered, buffered, limits, null);
    }

    /** For the child of a limit, which wants rows for as long as a condition holds. */
    public Downstream limited(String notReached, Runnable doConsume) {
        return new Downstream(doConsume, buffered, stopCheck, LogicalPlan.concat(limits, List.of(notReached)), null);
    }

    public Downstream forwarding(@Nullable Forward newForward) {
        return new Downstream(consumer, buffered, stopCheck, limits, newForward);
    }

    /** The same, with other code that has the same effect on rows. */
    Downstream consumedBy(Runnable same) {
        return new Downstream(same, buffered, stopCheck, limits, forward);
    }

    /** The same, with a consumer that does what this one does, and counts each row. */
    Downstream counted(String counter, Runnable countingConsumer) {
        return new Downstream(countingConsumer, buffered, stopCheck, limits, forward, new Counting(counter, consumer));
    }

    /** What to add to a loop's condition so that it ends when a limit is reached. */
    public String andWanted() {
        return limits.isEmpty() ? "" : " && " + String.join(" && ", limits);
    }
}
