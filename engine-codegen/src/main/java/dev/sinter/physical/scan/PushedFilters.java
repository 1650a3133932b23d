package dev.sinter.physical.scan;

import dev.sinter.expression.Expression;
import dev.sinter.source.SourceFilter;
import dev.sinter.table.ScanFilter;
import java.util.List;
import java.util.function.Supplier;

/**
 * What a source has taken of the condition above its scan.
 *
 * @param kernels the filters on stored values
 * @param filters the filters as plain data
 * @param shown makes all of them plain data where that can be done, which only a plan's text needs
 */
public record PushedFilters(List<Kernel> kernels, List<SourceFilter> filters, Supplier<List<SourceFilter>> shown) {
    /** A condition, and a filter that passes at least its rows. */
    public record Kernel(Expression condition, ScanFilter filter) {}
}
