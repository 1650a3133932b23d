package dev.sinter.physical.recursion;

import dev.sinter.SinterException;
import dev.sinter.execution.Execution;
import dev.sinter.expression.Facts;
import dev.sinter.physical.exchange.PageList;
import dev.sinter.physical.scan.ScanExec;
import dev.sinter.plan.PreviousRound;
import dev.sinter.source.BatchSource;
import dev.sinter.vector.BatchIterator;

/** Reads the rows of the last round of the enclosing recursion. */
public final class PreviousRoundExec extends ScanExec {
    private final long id;

    public PreviousRoundExec(PreviousRound round) {
        super(round.output(), Facts.NONE);
        this.id = round.id();
    }

    long id() {
        return id;
    }

    @Override
    protected BatchSource open(Execution execution) {
        PageList rows = execution.shared(id, () -> {
            throw SinterException.internal("a round is read outside its recursion");
        });
        // Not the list itself, which would be released with this scan.
        return new BatchSource() {
            @Override
            public int morsels() {
                return rows.morsels();
            }

            @Override
            public BatchIterator newIterator() {
                return rows.newIterator();
            }
        };
    }

    @Override
    public String describe() {
        return "PreviousRound " + id + ", " + output();
    }
}
