package dev.sinter.physical.scan;

import dev.sinter.execution.Execution;
import dev.sinter.plan.Scan;
import dev.sinter.source.BatchSource;

/** Some columns of a source that is not in memory. */
public final class FileScanExec extends ScanExec {
    private final Scan scan;

    public FileScanExec(Scan scan) {
        super(scan.output(), scan.facts());
        this.scan = scan;
    }

    @Override
    protected BatchSource open(Execution execution) {
        return scan.source().read(scan.ordinals(), execution.context());
    }

    @Override
    public String describe() {
        return "FileScan " + scan.source().describe() + " " + output();
    }
}
