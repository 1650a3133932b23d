package dev.sinter;

import dev.sinter.plan.LogicalPlan;
import java.lang.reflect.Array;
import java.util.List;

/** The methods of a {@link Dataset} that run it. */
public abstract sealed class DatasetActions<T> extends DatasetQuery<T> permits UntypedOperations {
    private static final int SHOWN_ROWS = 20;
    private static final int SHOWN_CHARACTERS = 20;

    DatasetActions(Session session, LogicalPlan analyzed, Lineage lineage, Encoder<T> encoder) {
        super(session, analyzed, lineage, encoder);
    }

    /** Lets SQL in this session read this DataFrame by a name. */
    public void createOrReplaceTempView(String name) {
        session.state().createTempView(name, plan, true);
    }

    /** Runs the query and counts its rows. */
    public long count() {
        return new GroupedData(toDF(), List.of()).count().first().getLong(0);
    }

    /** Runs the query and returns its rows. Rows that outgrow {@code memory_limit} are an error, SQLSTATE 53200. */
    public List<T> collectAsList() {
        return Actions.collect(session, plan, encoder);
    }

    /** As {@link #collectAsList}. */
    @SuppressWarnings("unchecked")
    public T[] collect() {
        return collectAsList().toArray((T[]) Array.newInstance(encoder.type(), 0));
    }

    /** The first row. If there is none, that is an error, SQLSTATE 02000. */
    public T first() {
        List<T> rows = typed(toDF().limit(1)).collectAsList();
        if (rows.isEmpty()) {
            throw new SinterException("02000", "The DataFrame has no rows");
        }
        return rows.get(0);
    }

    /** Prints the first 20 rows, with cells cut to 20 characters. */
    public void show() {
        show(SHOWN_ROWS);
    }

    public void show(int rows) {
        show(rows, true);
    }

    public void show(boolean truncate) {
        show(SHOWN_ROWS, truncate);
    }

    public void show(int rows, boolean truncate) {
        int shown = Math.max(0, Math.min(rows, Integer.MAX_VALUE - 1));
        System.out.println(
                Actions.draw(session.state(), toDF().limit(shown + 1).plan, shown, truncate ? SHOWN_CHARACTERS : 0));
    }

    /** Prints the physical plan, in which fused operators are marked {@code *(n)}. */
    public void explain() {
        explain("simple");
    }

    public void explain(boolean extended) {
        explain(extended ? "extended" : "simple");
    }

    /** The mode is simple, extended (the plan at each phase) or codegen (each stage's Java source). */
    public void explain(String mode) {
        System.out.println(session.state().explain(plan, mode));
    }
}
