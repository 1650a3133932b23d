package dev.sinter.bench;

import dev.sinter.bench.workload.MeasuredEngine;
import dev.sinter.bench.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.Callable;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind {@code benchmarks.jar}. Tables go to standard output and progress to standard error. */
@Command(name = "java -jar benchmarks.jar", description = "Times Sinter and DuckDB, and prints Markdown tables.")
public final class BenchmarkMain implements Callable<Integer> {
    enum Report {
        JOBS,
        STEPS,
        STARTUP,
        OPERATORS,
        TPCH,
        FUNCTIONS,
        INSERT,
        OBJECTS,
        SIMD,
        SCALING,
        UDF,
        COUNTING,
        CONSTANTS,
        PLANNING
    }

    @Parameters(
            paramLabel = "REPORT",
            description = {
                "The reports to print (default: operators tpch).",
                "jobs: whole jobs over files, each in a fresh JVM",
                "steps: the steps of such jobs in a warm JVM, their growth, and their work on one thread",
                "startup: a first small answer from a fresh JVM, and later ones",
                "operators: filter and sum, grouping, join and sort",
                "tpch: the 22 TPC-H queries",
                "functions: twenty common scalar functions",
                "udf: registered functions against the same arithmetic in SQL",
                "counting: queries with a listener against the same without",
                "insert: JDBC batches against the appender",
                "objects: a list of records, against a parallel Stream and DuckDB",
                "simd: plain aggregates with and without the JIT's vectoriser, and fused",
                "scaling: TPC-H at 0.3 and 3 times the scale, and on 1 and 2 threads",
                "constants: warm queries run again with other filter constants",
                "planning: very large queries, at a tenth of their size and in full"
            })
    List<Report> selected = new ArrayList<>();

    @Option(
            names = "--scale",
            paramLabel = "S",
            description = "TPC-H's scale factor (default: 1). The other tables have 3 to 10 million rows at scale 1.")
    double scale = 1;

    @Option(
            names = "--engines",
            paramLabel = "ENGINE",
            split = ",",
            description = "Any of default, fused, volcano and duckdb (unless given: default and duckdb).")
    List<MeasuredEngine> engines = new ArrayList<>();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    private BenchmarkMain() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new BenchmarkMain())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call()
            throws RunnerException, SQLException, IOException, InterruptedException, ReflectiveOperationException {
        if (!Double.isFinite(scale) || scale <= 0) {
            System.err.println("--scale must be a positive number, but is " + scale);
            return CommandLine.ExitCode.USAGE;
        }
        Reports reports = new Reports(
                engines.isEmpty() ? EnumSet.of(MeasuredEngine.DEFAULT, MeasuredEngine.DUCKDB) : EnumSet.copyOf(engines),
                scale);
        System.out.println(Machine.describeWithDuckDb());
        for (Report report : selected.isEmpty() ? List.of(Report.OPERATORS, Report.TPCH) : selected) {
            String tables = switch (report) {
                case JOBS -> JobsReport.render(scale, JobsReport.LAUNCHES, Path.of("."));
                case STEPS -> StepsReport.render(scale, StepsReport.RUNS, Path.of("."));
                case STARTUP -> StartupReport.render();
                case OPERATORS -> reports.compareEngines("Operators", Workload.OPERATORS);
                case TPCH -> reports.compareEngines("TPC-H", Workload.TPCH);
                case FUNCTIONS -> reports.compareWarm("Functions", Workload.FUNCTIONS);
                case UDF -> UdfReport.render(scale);
                case COUNTING -> CountingReport.render(scale);
                case INSERT -> InsertReport.render(scale);
                case OBJECTS -> ObjectsReport.render(scale);
                case SIMD -> reports.simd();
                case SCALING -> reports.scaling();
                case CONSTANTS -> reports.constants();
                case PLANNING -> PlanningReport.render();
            };
            System.out.print(tables);
        }
        return CommandLine.ExitCode.OK;
    }
}
