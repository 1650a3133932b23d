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
 *
 * <p>A huge plan is the exception. Its code takes seconds to compile, and the upper bound of hundreds of joins says
 * nothing, so it goes by the rows that come in, as if a join on keys multiplied none.
 */
final class InputSizes {
    /** Volcano takes about as long for these as generating a stage's source does, and far less than compiling it. */
    static final int SMALL_ROWS = 1000;

    /** A plan is huge if its operators give more columns than this in all. */
    private static final int HUGE_PLAN_COLUMNS = 10_000;

    /** It is huge too if this many operators stand on top of each other. */
    private static final int HUGE_PLAN_DEPTH = 200;

    /** Passing a column through an operator this often takes about as long as compiling the code that does it. */
    private static final int SMALL_ROWS_OF_HUGE_PLAN = 30_000;

    private static final int ESTIMATE_MARGIN = 10;

    private final IdentityHashMap<PhysicalPlan, Long> counted = new IdentityHashMap<>();

    static boolean isHuge(PhysicalPlan plan) {
        long[] columns = {0};
        plan.forEach(operator -> columns[0] += operator.output().size());
        return columns[0] > HUGE_PLAN_COLUMNS || plan.depth() > HUGE_PLAN_DEPTH;
    }

    /** Whether it is clear before anything has run that a stage is not small. */
    static boolean readsLargeScan(WholeStageCodegenExec stage, boolean huge) {
        return sourceOf(stage) instanceof ScanExec scan && scan.rowCount() > smallRows(huge);
    }

    /** The most of its table that a stage's scan is likely to give. This decides only between steps and fused code. */
    static double likelyShareScanned(WholeStageCodegenExec stage) {
        return sourceOf(stage) instanceof ScanExec scan
                ? Math.min(1, ESTIMATE_MARGIN * scan.estimatedRows() / Math.max(1, scan.rowCount()))
                : 1;
    }

    /** The scan or the exchange whose rows stream through a stage. */
    private static PhysicalPlan sourceOf(WholeStageCodegenExec stage) {
        PhysicalPlan source = stage.child(0);
        while (source instanceof CodegenSupport && !source.children().isEmpty()) {
            source = source.child(0);
        }
        return source;
    }

    private static int smallRows(boolean huge) {
        return huge ? SMALL_ROWS_OF_HUGE_PLAN : SMALL_ROWS;
    }

    /** Notes the rows of an operator that has run to its end. */
    synchronized void measured(PhysicalPlan plan, long rows) {
        counted.put(plan, rows);
    }

    /** A bound on the rows that pass through a stage, unless its joins on keys multiply them. */
    synchronized double likelyMostRows(WholeStageCodegenExec prepared) {
        return mostRows(prepared.child(0), true);
    }

    synchronized boolean isSmall(WholeStageCodegenExec prepared, boolean huge) {
        return mostRows(prepared.child(0), huge) <= smallRows(huge);
    }

    /** The most rows that pass through an operator, or through any that streams into it. */
    private double mostRows(PhysicalPlan node, boolean huge) {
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
            double streamed = mostRows(join.child(0), huge);
            double built = mostRows(join.child(1), huge);
            return huge && join.hasKeys() ? Math.max(streamed, built) : join.mostPairs(streamed, built);
        }
        double rows = 0;
        for (PhysicalPlan child : node.children()) {
            rows += mostRows(child, huge);
        }
        return node instanceof ExpandExec expand ? rows * expand.copies() : rows;
    }
}
