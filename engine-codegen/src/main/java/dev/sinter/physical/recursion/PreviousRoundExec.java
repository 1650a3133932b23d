package dev.sinter.physical.recursion;

import dev.sinter.SinterException;
import dev.sinter.expression.Facts;
import dev.sinter.physical.PrepareContext;
import dev.sinter.physical.scan.ScanExec;
import dev.sinter.plan.PreviousRound;
import dev.sinter.runtime.exchange.PageList;
import dev.sinter.table.BatchSource;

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
    protected BatchSource open(PrepareContext driver) {
        PageList rows = driver.shared(id, () -> {
            throw SinterException.internal("a round is read outside its recursion");
        });
        return rows.borrowed();
    }

    @Override
    public String describe() {
        return "PreviousRound " + id + ", " + output();
    }
}
