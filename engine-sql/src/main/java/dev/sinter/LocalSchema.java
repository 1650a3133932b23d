package dev.sinter;

import dev.sinter.context.Cancellation;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.nullability.StoredShapes;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableRelation;
import dev.sinter.query.QueryContext;
import dev.sinter.session.SessionState;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ScanRequest;
import dev.sinter.table.Table;
import dev.sinter.types.StructType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayList;
import java.util.List;

/** Gives rows that the application supplied the schema that it declared for them, as far as they bear it out. */
final class LocalSchema {
    private LocalSchema() {}

    /** The plan reads a table that nobody changes any more, and that has enforced NOT NULL on the columns themselves. */
    static LogicalPlan declare(SessionState session, LogicalPlan rows, StructType declared) {
        return rows instanceof TableRelation relation
                ? relation.declaring(borneOut(session, relation.table(), declared))
                : rows;
    }

    private static StructType borneOut(SessionState session, Table table, StructType declared) {
        List<Integer> unchecked = new ArrayList<>();
        for (int i = 0; i < declared.size(); i++) {
            if (StoredShapes.deniesNullWithin(declared.field(i).type())) {
                unchecked.add(i);
            }
        }
        if (unchecked.isEmpty()) {
            return declared;
        }
        StoredShapes found = new StoredShapes(declared);
        QueryContext context = session.newContext(new Cancellation());
        MemoryBudget memory = context.memory();
        try (memory) {
            BatchSource source = table.snapshot().scan(ScanRequest.of(unchecked), context);
            try (BatchIterator batches = source.newIterator()) {
                for (int morsel = 0; morsel < source.morsels(); morsel++) {
                    batches.open(morsel);
                    for (ColumnarBatch batch = batches.next(); batch != null; batch = batches.next()) {
                        for (int i = 0; i < unchecked.size(); i++) {
                            found.admit(unchecked.get(i), batch.columns[i], batch.size);
                        }
                    }
                }
            }
        }
        return found.schema();
    }
}
