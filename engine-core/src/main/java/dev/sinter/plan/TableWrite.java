package dev.sinter.plan;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Facts;
import dev.sinter.table.TableWriter;
import java.util.List;

/** Writes its input's rows, and gives none. It stands only at the top of a plan, and runs once. */
public final class TableWrite extends UnaryNode {
    private final String subject;
    private final TableWriter writer;

    /** {@code subject} says whose rows they are, such as the table's name. */
    public TableWrite(String subject, TableWriter writer, LogicalPlan rows) {
        super(rows);
        this.subject = subject;
        this.writer = writer;
    }

    public TableWriter writer() {
        return writer;
    }

    @Override
    protected LogicalPlan rebuild(LogicalPlan rows) {
        return new TableWrite(subject, writer, rows);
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
