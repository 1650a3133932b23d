package dev.sinter.execution;

import dev.sinter.codegen.CodegenSupport;
import dev.sinter.physical.ExpandExec;
import dev.sinter.physical.GenerateExec;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.WholeStageCodegenExec;
import dev.sinter.physical.join.JoinExec;
import dev.sinter.physical.recursion.RecursionExec;
import dev.sinter.physical.scan.ScanExec;
import java.util.IdentityHashMap;

/**
 * Tells whether a stage has so few rows that interpreting it is quicker than generating its code. It goes by upper bounds
 * and by counts of what has run, never by the optimizer's estimates: one that is too low would cost tenfold.
 */
final class InputSizes {
    /** Volcano takes about as long for these as generating a stage's source does, and far less than compiling it. */
    static final int SMALL_ROWS = 1000;

    private final IdentityHashMap<PhysicalPlan, Long> counted = new IdentityHashMap<>();

    /** Whether it is clear before anything has run that a stage is not small. */
    static boolean readsLargeScan(WholeStageCodegenExec stage) {
        PhysicalPlan source = stage.child(0);
        while (source instanceof CodegenSupport && !source.children().isEmpty()) {
            source = source.child(0);
        }
        return source instanceof ScanExec scan && scan.rowCount() > SMALL_ROWS;
    }

    /** Notes the rows of an operator that has run to its end. */
    synchronized void measured(PhysicalPlan plan, long rows) {
        counted.put(plan, rows);
    }

    synchronized boolean isSmall(WholeStageCodegenExec prepared) {
        return mostRows(prepared.child(0)) <= SMALL_ROWS;
    }

    /** The most rows that pass through an operator, or through any that streams into it. */
    private double mostRows(PhysicalPlan node) {
        Long known = counted.get(node);
        if (known != null) {
            return known;
        }
        if (node instanceof ScanExec scan) {
            return scan.rowCount();
        }
        if (node instanceof GenerateExec || node instanceof RecursionExec) {
            return Double.POSITIVE_INFINITY;
        }
        if (node instanceof JoinExec join) {
            return join.mostPairs(mostRows(join.child(0)), mostRows(join.child(1)));
        }
        double rows = 0;
        for (PhysicalPlan child : node.children()) {
            rows += mostRows(child);
        }
        return node instanceof ExpandExec expand ? rows * expand.copies() : rows;
    }
}
