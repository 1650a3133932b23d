package dev.sinter.bench;

import dev.sinter.bench.workload.FileJob;
import dev.sinter.bench.workload.JobFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** Times whole jobs, from files to files, each in a fresh JVM from its launch to its exit. */
final class JobsReport {
    static final int LAUNCHES = 3;

    private JobsReport() {}

    /** @param parent where the files are kept meanwhile */
    static String render(double scale, int launches, Path parent)
            throws IOException, InterruptedException, SQLException, ReflectiveOperationException {
        List<FileJob> jobs = FileJob.wholeJobs();
        double[] sinter = new double[jobs.size()];
        double[] duckDb = new double[jobs.size()];
        try (JobFolder folder = new JobFolder(parent, scale);
                Connection checker = Contender.DUCKDB.connect()) {
            folder.writeRequests();
            for (int i = 0; i < jobs.size(); i++) {
                FileJob job = jobs.get(i);
                System.err.println(job.name());
                double[] ours = new double[launches];
                double[] theirs = new double[launches];
                for (int launch = 0; launch < launches; launch++) {
                    TimedAnswer first = launch(Contender.SINTER, job, folder, checker);
                    TimedAnswer second = launch(Contender.DUCKDB, job, folder, checker);
                    first.requireAnswerOf(second, job);
                    ours[launch] = first.millis();
                    theirs[launch] = second.millis();
                }
                sinter[i] = Timing.median(ours);
                duckDb[i] = Timing.median(theirs);
            }
            MarkdownTable table =
                    new MarkdownTable("Job", jobs.stream().map(FileJob::name).toList());
            table.addColumn("Sinter", sinter);
            table.addColumn("DuckDB", duckDb);
            table.addRatio("Sinter / DuckDB", "Sinter", "DuckDB");
            return "### Whole jobs, from launch to exit (" + folder.requests() + " rows, ms)\n\n"
                    + table.renderWithGeometricMeans() + "\n";
        }
    }

    private static TimedAnswer launch(Contender contender, FileJob job, JobFolder folder, Connection checker)
            throws IOException, InterruptedException, SQLException {
        List<String> statements = folder.fill(job.timed());
        long start = System.nanoTime();
        String printed = contender.launch(JobScript.class, statements);
        double millis = (System.nanoTime() - start) / 1e6;
        long digest = Long.parseLong(printed) + JobScript.run(checker, folder.fill(job.after()));
        folder.clearOutput();
        return new TimedAnswer(millis, digest);
    }
}
