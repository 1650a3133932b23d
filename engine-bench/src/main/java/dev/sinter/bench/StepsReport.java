package dev.sinter.bench;

import dev.sinter.bench.workload.FileJob;
import dev.sinter.bench.workload.JobFolder;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Times the steps of jobs in a warm JVM: beside DuckDB, on a tenth of the rows, and for the work of a lone thread. */
final class StepsReport {
    static final int RUNS = 5;
    private static final int LEAST_THREADS = 8;
    private static final int WRITE_BYTES = 256 << 10;

    private final List<FileJob> steps = FileJob.steps();
    private final MarkdownTable table =
            new MarkdownTable("Step", steps.stream().map(FileJob::name).toList());
    private final int runs;

    private StepsReport(int runs) {
        this.runs = runs;
    }

    /** @param parent where the files are kept meanwhile */
    static String render(double scale, int runs, Path parent)
            throws IOException, InterruptedException, SQLException, ReflectiveOperationException {
        double tenth = BigDecimal.valueOf(scale).movePointLeft(1).doubleValue();
        try (JobFolder full = new JobFolder(parent, scale);
                JobFolder small = new JobFolder(parent, tenth)) {
            full.writeRequests();
            small.writeRequests();
            StepsReport report = new StepsReport(runs);
            List<String> views = full.writeTpch();
            List<String> smallViews = small.writeTpch();
            report.compare(full, views);
            // The JIT has settled by now, and so does not make the small runs look long.
            report.table.addColumn("A tenth of the rows", millis(report.time(Contender.SINTER, small, smallViews)));
            report.table.addRatio("Growth", "Sinter", "A tenth of the rows");
            report.watchThreads(full, views);
            return "### Steps of jobs, warm (" + full.requests() + " rows, TPC-H at scale " + scale + ", ms)\n\n"
                    + report.table.render() + "\n";
        }
    }

    /** DuckDB goes first, while the JIT has nothing of Sinter's to compile beside it. */
    private void compare(JobFolder folder, List<String> views)
            throws IOException, SQLException, ReflectiveOperationException {
        List<TimedAnswer> theirs = time(Contender.DUCKDB, folder, views);
        List<TimedAnswer> ours = time(Contender.SINTER, folder, views);
        for (int i = 0; i < steps.size(); i++) {
            ours.get(i).requireAnswerOf(theirs.get(i), steps.get(i));
        }
        table.addColumn("Sinter", millis(ours));
        table.addColumn("DuckDB", millis(theirs));
        table.addRatio("Sinter / DuckDB", "Sinter", "DuckDB");
    }

    private static double[] millis(List<TimedAnswer> outcomes) {
        return outcomes.stream().mapToDouble(TimedAnswer::millis).toArray();
    }

    private List<TimedAnswer> time(Contender contender, JobFolder folder, List<String> views)
            throws IOException, SQLException, ReflectiveOperationException {
        List<TimedAnswer> outcomes = new ArrayList<>();
        try (Connection connection = contender.connect()) {
            JobScript.run(connection, views);
            for (FileJob step : steps) {
                System.err.println(contender.title + ": " + step.name());
                List<String> statements = folder.fill(step.timed());
                double[] times = new double[runs];
                long digest = 0;
                for (int run = 0; run < runs; run++) {
                    long start = System.nanoTime();
                    digest = JobScript.run(connection, statements);
                    times[run] = (System.nanoTime() - start) / 1e6;
                    digest += JobScript.run(connection, folder.fill(step.after()));
                    folder.clearOutput();
                }
                outcomes.add(new TimedAnswer(Timing.of(step.name(), times).warm(), digest));
            }
        }
        return outcomes;
    }

    private void watchThreads(JobFolder folder, List<String> views)
            throws IOException, SQLException, InterruptedException {
        int threads = Math.max(LEAST_THREADS, Runtime.getRuntime().availableProcessors());
        double[] alone = new double[steps.size()];
        double[] writing = new double[steps.size()];
        try (Connection connection = DriverManager.getConnection("jdbc:sinter:threads=" + threads)) {
            JobScript.run(connection, views);
            for (int i = 0; i < steps.size(); i++) {
                double[] shares = new double[Math.min(runs, 3)];
                double[] writes = new double[shares.length];
                List<String> statements = folder.fill(steps.get(i).timed());
                for (int run = 0; run < shares.length; run++) {
                    SerialWork work = new SerialWork();
                    work.start();
                    JobScript.run(connection, statements);
                    work.stop();
                    JobScript.run(connection, folder.fill(steps.get(i).after()));
                    shares[run] = 100 * work.share();
                    writes[run] = 100.0 * nanosToWrite(folder.clearOutput(), folder) / work.allNanos();
                }
                alone[i] = Timing.median(shares);
                writing[i] = Timing.median(writes);
            }
        }
        table.addColumn("On one thread, %", alone);
        table.addColumn("In the system's write, %", writing);
    }

    /** Many file systems copy into a file for one thread at a time, which no thread's state shows. */
    private static long nanosToWrite(long bytes, JobFolder folder) throws IOException {
        ThreadMXBean clocks = ManagementFactory.getThreadMXBean();
        byte[] buffer = new byte[WRITE_BYTES];
        long nanos;
        try (OutputStream file = Files.newOutputStream(folder.output().resolve("plain"))) {
            long start = clocks.getCurrentThreadCpuTime();
            for (long done = 0; done < bytes; done += buffer.length) {
                file.write(buffer, 0, (int) Math.min(buffer.length, bytes - done));
            }
            nanos = clocks.getCurrentThreadCpuTime() - start;
        }
        folder.clearOutput();
        return nanos;
    }
}
