package dev.sinter.spark.cluster;

import dev.sinter.bench.Machine;
import dev.sinter.bench.workload.TpchParquet;
import dev.sinter.spark.cluster.Comparison.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind the jar of the profile {@code cluster-benchmark}. Its tables go to standard output. */
@Command(
        name = "java -jar cluster-benchmark.jar",
        description = "Times TPC-H over Parquet in local Sinter and on a Spark cluster of two workers on this machine,"
                + " and prints Markdown tables. Ends with status 1 if any answers differ.")
public final class ClusterBenchmark implements Callable<Integer> {
    @Parameters(paramLabel = "SCALE", arity = "1..*", description = "TPC-H's scale factors, such as 0.1 1.")
    List<Double> scales = List.of();

    @Option(names = "--runs", paramLabel = "N", description = "How often each query runs (default: 3).")
    int runs = 3;

    @Option(names = "--memory", paramLabel = "SIZE", description = "Each executor's heap (default: 3g).")
    String memory = "3g";

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    private ClusterBenchmark() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new ClusterBenchmark()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException {
        if (runs < 2 || scales.stream().anyMatch(scale -> !Double.isFinite(scale) || scale <= 0)) {
            System.err.println("Each scale must be a positive number, and --runs at least 2");
            return CommandLine.ExitCode.USAGE;
        }
        System.out.println(Machine.describe());
        boolean agreed = true;
        for (double scale : scales) {
            Comparison comparison = compare(scale);
            System.out.println("### TPC-H over Parquet (scale " + scale + ", ms)\n\n" + comparison.render());
            agreed &= comparison.disagreements().isEmpty();
        }
        return agreed ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE;
    }

    /** Every process is new, so that no first run profits from an earlier scale. */
    private Comparison compare(double scale) throws IOException {
        int cores = Math.max(1, Runtime.getRuntime().availableProcessors() / StandaloneCluster.WORKERS);
        Path jar = Jvm.locationOf(ClusterBenchmark.class);
        try (StandaloneCluster cluster = StandaloneCluster.start(cores, memory)) {
            System.err.println("Writing the tables at scale " + scale);
            Path folder = cluster.folder().resolve("tpch");
            new TpchParquet(folder).write(scale);
            String tables = folder.toString();
            String count = Integer.toString(runs);

            System.err.println("Running locally");
            String local = cluster.run(Jvm.command(List.of(), jar.toString(), LocalRun.class.getName(), tables, count));

            System.err.println("Running on the cluster");
            Map<String, String> settings = cluster.driverSettings();
            // The default of 200 suits a cluster of about as many cores.
            settings.put("spark.sql.shuffle.partitions", Integer.toString(StandaloneCluster.WORKERS * cores));
            settings.put("spark.jars", librariesOf(jar));
            String remote = cluster.submit(
                    settings, List.of("--class", ClusterRun.class.getName(), jar.toString(), tables, count));
            return new Comparison(Run.parse(local), Run.parse(remote));
        }
    }

    private static String librariesOf(Path jar) throws IOException {
        try (Stream<Path> libraries = Files.list(jar.resolveSibling("benchmark-libraries"))) {
            return libraries.map(library -> library.toUri().toString()).collect(Collectors.joining(","));
        }
    }
}
