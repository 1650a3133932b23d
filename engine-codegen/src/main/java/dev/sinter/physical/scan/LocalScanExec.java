package dev.sinter.physical.scan;

import dev.sinter.physical.Partitioning;
import dev.sinter.physical.PrepareContext;
import dev.sinter.plan.LocalRelation;
import dev.sinter.runtime.exchange.PageList;
import dev.sinter.table.BatchSource;
import dev.sinter.vector.ColumnarBatch;
import java.util.List;

/** Rows that the plan holds, as one morsel. */
public final class LocalScanExec extends ScanExec {
    private final ColumnarBatch rows;

    public LocalScanExec(LocalRelation relation) {
        super(relation.output(), relation.facts());
        this.rows = relation.rows();
    }

    @Override
    public double rowCount() {
        return rows.size;
    }

    @Override
    protected BatchSource open(PrepareContext driver) {
        return new PageList(rows.size == 0 ? List.of() : List.of(rows), true);
    }

    @Override
    public Partitioning outputPartitioning() {
        return Partitioning.Plain.SINGLE;
    }

    @Override
    public String describe() {
        return "LocalTableScan " + output();
    }
}
