package dev.sinter.bench;

import dev.sinter.bench.workload.BenchmarkQuery;
import dev.sinter.bench.workload.MeasuredEngine;
import dev.sinter.bench.workload.Workload;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.openjdk.jmh.runner.RunnerException;

/** Runs the trials behind each report, and lays their times out as Markdown. */
final class Reports {
    private static final int RUNS = 10;
    // A Volcano query takes seconds, and runs code that the JIT has compiled by its second run.
    private static final int VOLCANO_RUNS = 3;
    // A tight loop takes milliseconds, and is vectorised only once the optimising compiler has reached it.
    private static final int LOOP_RUNS = 100;
    private static final int SCALING_RUNS = 4;
    private static final int SINTER_SCALING_RUNS = 24;
    private static final int EARLY_PASSES = 6;
    // While the JIT is at work it takes a core, which one thread leaves free and two do not.
    private static final int SETTLING_PASSES = 200;

    private final Set<MeasuredEngine> engines;
    private final double scale;
    private final int cores = Runtime.getRuntime().availableProcessors();

    Reports(Set<MeasuredEngine> engines, double scale) {
        this.engines = engines;
        this.scale = scale;
    }

    String compareEngines(String title, Workload workload) throws RunnerException {
        Map<MeasuredEngine, List<Timing>> timings = new EnumMap<>(MeasuredEngine.class);
        for (MeasuredEngine engine : engines) {
            timings.put(engine, new Trial(workload, engine, scale, cores, runs(engine)).measure());
        }
        return section(
                        title + ", warm",
                        comparison(workload, timings, Timing::warm).renderWithGeometricMeans())
                + section(
                        title + ", first run",
                        comparison(workload, timings, Timing::first).renderWithGeometricMeans());
    }

    /** Leaves out Volcano, and the first runs. */
    String compareWarm(String title, Workload workload) throws RunnerException {
        Map<MeasuredEngine, List<Timing>> timings = new EnumMap<>(MeasuredEngine.class);
        for (MeasuredEngine engine : engines) {
            if (engine != MeasuredEngine.VOLCANO) {
                timings.put(engine, new Trial(workload, engine, scale, cores, RUNS).measure());
            }
        }
        return section(
                title + ", warm", comparison(workload, timings, Timing::warm).renderWithGeometricMeans());
    }

    /** Fused code takes one decoded value at a time. The flag stops the JIT's vectoriser, but not the loops over whole words. */
    String simd() throws RunnerException {
        Trial trial = new Trial(Workload.AGGREGATE_LOOPS, MeasuredEngine.DEFAULT, scale, 1, LOOP_RUNS);
        Trial fused = new Trial(Workload.AGGREGATE_LOOPS, MeasuredEngine.FUSED, scale, 1, LOOP_RUNS);
        MarkdownTable table = queryTable(Workload.AGGREGATE_LOOPS);
        table.addColumn("Default", column(trial.measure(), Timing::warm));
        table.addColumn("-XX:-UseSuperWord", column(trial.measure("-XX:-UseSuperWord"), Timing::warm));
        table.addColumn("Fused", column(fused.measure(), Timing::warm));
        table.addRatio("Speed-up from SIMD", "-XX:-UseSuperWord", "Default");
        table.addRatio("Fused / default", "Fused", "Default");
        return section("Plain aggregates on one thread, warm", table.renderWithGeometricMeans());
    }

    String scaling() throws RunnerException {
        double small = times("0.3");
        double large = times("3");
        List<MeasuredEngine> compared = engines.stream()
                .filter(engine -> engine != MeasuredEngine.VOLCANO)
                .toList();
        List<String> titles = compared.stream().map(MeasuredEngine::title).toList();

        MarkdownTable bySize = new MarkdownTable("Engine", titles);
        bySize.addColumn("Scale " + small, totals(compared, small));
        bySize.addColumn("Scale " + large, totals(compared, large));
        bySize.addRatio("Growth", "Scale " + large, "Scale " + small);

        List<String> rows = new ArrayList<>();
        double[][] totals = new double[2][2 * compared.size()];
        for (MeasuredEngine engine : compared) {
            int passes = engine != MeasuredEngine.DUCKDB ? SETTLING_PASSES : 2 * EARLY_PASSES;
            for (int threads = 1; threads <= 2; threads++) {
                double[] times = new Trial(Workload.TPCH, engine, scale, threads, passes).measurePasses();
                totals[threads - 1][rows.size()] = Timing.median(Arrays.copyOfRange(times, 1, EARLY_PASSES));
                totals[threads - 1][rows.size() + 1] = Timing.median(Arrays.copyOfRange(times, passes * 3 / 4, passes));
            }
            rows.add(engine.title() + ", passes 2 to " + EARLY_PASSES);
            rows.add(engine.title() + ", passes " + (passes * 3 / 4 + 1) + " to " + passes);
        }
        MarkdownTable byThreads = new MarkdownTable("Engine", rows);
        byThreads.addColumn("1 thread", totals[0]);
        byThreads.addColumn("2 threads", totals[1]);
        byThreads.addRatio("Speed-up", "1 thread", "2 threads");

        return "### TPC-H warm total by data size (ms)\n\n" + bySize.render() + "\n"
                + section("A pass through TPC-H by threads", byThreads.render());
    }

    String constants() throws RunnerException {
        StringBuilder text = new StringBuilder();
        for (MeasuredEngine engine : engines) {
            if (engine != MeasuredEngine.VOLCANO) {
                List<Timing> timings = new Trial(Workload.CHANGED_CONSTANTS, engine, scale, cores, RUNS).measure();
                text.append(section(
                        engine.title() + " with other filter constants",
                        variants(timings).renderWithGeometricMeans()));
            }
        }
        return text.toString();
    }

    /** Sets each original query's warm time against the median first run of its variants. */
    private static MarkdownTable variants(List<Timing> timings) {
        Map<String, List<Timing>> byQuery = new LinkedHashMap<>();
        for (Timing timing : timings) {
            byQuery.computeIfAbsent(timing.query(), name -> new ArrayList<>()).add(timing);
        }
        MarkdownTable table = new MarkdownTable("Query", List.copyOf(byQuery.keySet()));
        table.addColumn(
                "Warm",
                byQuery.values().stream()
                        .mapToDouble(group -> group.get(0).warm())
                        .toArray());
        table.addColumn(
                "First run with other constants",
                byQuery.values().stream()
                        .mapToDouble(group -> Timing.median(column(group.subList(1, group.size()), Timing::first)))
                        .toArray());
        table.addRatio("Ratio", "First run with other constants", "Warm");
        return table;
    }

    private static MarkdownTable comparison(
            Workload workload, Map<MeasuredEngine, List<Timing>> timings, ToDoubleFunction<Timing> time) {
        MarkdownTable table = queryTable(workload);
        timings.forEach((engine, measured) -> table.addColumn(engine.title(), column(measured, time)));
        table.addRatio("Volcano / fused", MeasuredEngine.VOLCANO.title(), MeasuredEngine.FUSED.title());
        table.addRatio("Default / DuckDB", MeasuredEngine.DEFAULT.title(), MeasuredEngine.DUCKDB.title());
        return table;
    }

    private double[] totals(List<MeasuredEngine> compared, double size) throws RunnerException {
        double[] totals = new double[compared.size()];
        for (int index = 0; index < totals.length; index++) {
            Trial trial = new Trial(
                    Workload.TPCH,
                    compared.get(index),
                    size,
                    cores,
                    compared.get(index) != MeasuredEngine.DUCKDB ? SINTER_SCALING_RUNS : SCALING_RUNS);
            totals[index] = trial.measure().stream().mapToDouble(Timing::warm).sum();
        }
        return totals;
    }

    /** Multiplies in decimal, so that the product prints without a binary rounding error. */
    private double times(String factor) {
        return BigDecimal.valueOf(scale).multiply(new BigDecimal(factor)).doubleValue();
    }

    private String section(String title, String table) {
        return "### " + title + " (scale " + scale + ", ms)\n\n" + table + "\n";
    }

    private static int runs(MeasuredEngine engine) {
        return engine == MeasuredEngine.VOLCANO ? VOLCANO_RUNS : RUNS;
    }

    private static MarkdownTable queryTable(Workload workload) {
        return new MarkdownTable(
                "Query", workload.queries().stream().map(BenchmarkQuery::name).toList());
    }

    private static double[] column(List<Timing> timings, ToDoubleFunction<Timing> time) {
        return timings.stream().mapToDouble(time).toArray();
    }
}
