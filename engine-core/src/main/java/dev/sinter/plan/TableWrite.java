package dev.sinter.plan;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Facts;
import dev.sinter.table.TableWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes its input's rows, and gives none. It stands only at the top of a plan, and runs once. */
public final class TableWrite extends UnaryNode {
    private final String subject;
    private final TableWriter writer;
    private final @Nullable Runnable lastCheck;

    /** {@code subject} says whose rows they are, such as the table's name. */
    public TableWrite(String subject, TableWriter writer, LogicalPlan rows) {
        this(subject, writer, rows, null);
    }

    private TableWrite(String subject, TableWriter writer, LogicalPlan rows, @Nullable Runnable lastCheck) {
        super(rows);
        this.lastCheck = lastCheck;
        this.subject = subject;
        this.writer = writer;
    }

    /** What is written, in words. */
    public String subject() {
        return subject;
    }

    public TableWriter writer() {
        return writer;
    }

    /** This write with a check that runs when all rows are written, and that keeps them from being committed if it fails. */
    public TableWrite checkedBy(Runnable check) {
        return new TableWrite(subject, writer, child(), check);
    }

    /** Has the writer commit, and gives what it counts. */
    public long commit() {
        if (lastCheck != null) {
            lastCheck.run();
        }
        return writer.commit();
    }

    @Override
    protected LogicalPlan rebuild(LogicalPlan rows) {
        return new TableWrite(subject, writer, rows, lastCheck);
    }

    @Override
    protected List<Attribute> computeOutput() {
        return List.of();
    }

    @Override
    protected Facts computeFacts() {
        return Facts.NONE;
    }

    @Override
    protected List<?> properties() {
        return List.of(writer);
    }

    @Override
    public String describe() {
        return ("Write " + subject + " to " + writer.describe()).replaceAll("\\p{Cc}", " ");
    }
}
