package dev.sinter.spark.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.sinter.DataFrame;
import dev.sinter.Row;
import dev.sinter.Session;
import dev.sinter.bench.workload.BenchmarkQuery;
import dev.sinter.bench.workload.TpchParquet;
import dev.sinter.bench.workload.Workload;
import dev.sinter.spark.SparkSessions;
import dev.sinter.spark.cluster.Gate.Arrival;
import dev.sinter.spark.cluster.TaskLog.Task;
import dev.sinter.types.DataTypes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.apache.spark.ExecutorLostFailure;
import org.apache.spark.TaskKilled;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** The same programs in local Sinter and on a master and two workers, for which this JVM is the driver. */
@EnabledIfEnvironmentVariable(
        named = "SINTER_CLUSTER",
        matches = ".+",
        disabledReason = "It starts a Spark cluster; set SINTER_CLUSTER=1, as .ci/run does")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Timeout(300)
class ClusterTest {
    /** Below this, some queries find nothing. */
    private static final double SCALE = 0.02;

    private static final String ENDLESS_QUERY = "SELECT max(id % 7) FROM range(1000000000000000)";

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private StandaloneCluster cluster;
    private TaskLog log;
    private Session local;
    private Session remote;

    @BeforeAll
    void start() throws IOException {
        cluster = closedAfterAll(StandaloneCluster.start(1, "600m"));
        SparkSession spark = startDriver();
        log = new TaskLog(spark.sparkContext());
        spark.sparkContext().addSparkListener(log);
        local = closedAfterAll(Session.create());
        remote = closedAfterAll(SparkSessions.create(spark));

        TpchParquet tables = new TpchParquet(cluster.folder().resolve("tpch"));
        tables.write(SCALE);
        tables.createViews(local);
        tables.createViews(remote);
    }

    /** The application names only its own jar. Sinter's have to reach the executors by themselves. */
    private SparkSession startDriver() {
        Path jar = cluster.folder().resolve("application.jar");
        JdkTool.run(
                "jar", "--create", "--file", jar, "-C", Jvm.locationOf(Application.class), "dev/sinter/spark/cluster");
        SparkSession.Builder builder = SparkSession.builder();
        cluster.driverSettings().forEach(builder::config);
        SparkSession spark = builder.appName("ClusterTest")
                .config("spark.jars", jar.toUri().toString())
                .config("spark.local.dir", cluster.folder().toString())
                .config("spark.executor.extraJavaOptions", String.join(" ", Jvm.CHEAP_FLAGS))
                // Small tables are then still read and shuffled by both executors.
                .config("spark.sql.files.openCostInBytes", 1 << 16)
                .config("spark.sql.shuffle.partitions", StandaloneCluster.WORKERS)
                .config("spark.sql.adaptive.coalescePartitions.enabled", false)
                // Nothing is gained by waiting for a certain executor, or for one that is dead.
                .config("spark.locality.wait", "0s")
                .config("spark.shuffle.io.maxRetries", 0)
                .getOrCreate();
        opened.push(spark::stop);
        return spark;
    }

    @BeforeEach
    void forgetEarlierTasks() {
        log.clear();
    }

    @AfterAll
    void stop() throws Exception {
        List<ProcessHandle> processes = ProcessHandle.current().descendants().toList();
        closeOpened();
        assertThat(processes).noneMatch(Watchdog::isRunning);
    }

    @TestFactory
    Stream<DynamicTest> tpchOverParquetGivesTheSameAnswers() {
        List<BenchmarkQuery> queries = Workload.TPCH.queries();
        assertThat(queries).hasSize(22);
        return queries.stream().map(query -> dynamicTest(query.name(), () -> assertSameAnswer(query)));
    }

    private void assertSameAnswer(BenchmarkQuery query) {
        DataFrame here = local.sql(query.sql());
        List<Row> expected = here.collectAsList();
        assertThat(expected).as(query.name()).isNotEmpty().noneMatch(Row::anyNull);

        log.clear();
        DataFrame there = remote.sql(query.sql());
        assertThat(there.schema()).as(query.name()).isEqualTo(here.schema());
        assertThat(there.collectAsList()).as(query.name()).isEqualTo(expected);
        assertThat(executorsThatWorked()).as(query.name()).isNotEmpty();
    }

    @Test
    void aProgramWithRecordsAndAFunctionGivesTheSameAnswer() {
        assertThat(Application.totalsOfTeams(remote, 1995))
                .hasSize(8)
                .isEqualTo(Application.totalsOfTeams(local, 1995));
        assertThat(executorsThatWorked()).hasSize(StandaloneCluster.WORKERS);
    }

    @Test
    void everyKindOfCodeReachesTheExecutors() {
        assertThat(ExtendedApplication.digits(remote)).hasSize(2).isEqualTo(ExtendedApplication.digits(local));
        assertThat(executorsThatWorked()).isNotEmpty();
    }

    @Test
    void functionsRunInExecutorsThatHadOnlySpark() {
        assertThat(Jvm.locationOf(Session.class)).hasExtension("jar");
        assertThat(Application.placesOfCalls(local)).singleElement().matches(place -> place.getBoolean(1));
        assertThat(Application.placesOfCalls(remote)).isNotEmpty().allSatisfy(place -> {
            assertThat(cluster.workers()).contains(workerOf(place.getLong(0)));
            assertThat(place.getBoolean(1)).isFalse();
        });
    }

    @Test
    void aPartitionedWriteGivesTheSameFoldersAndRows() throws IOException {
        Path here = cluster.folder().resolve("written here");
        Path there = cluster.folder().resolve("written there");
        Application.archiveOrders(local, here);
        Application.archiveOrders(remote, there);
        assertThat(executorsThatWorked()).isNotEmpty();

        assertThat(foldersIn(there)).contains("status=O/o_orderpriority=4-NOT SPECIFIED");
        assertThat(foldersIn(there)).isEqualTo(foldersIn(here));
        List<Row> expected = ordersIn(local, here);
        assertThat(expected).hasSize((int) local.table("orders").count());
        assertThat(ordersIn(local, there)).isEqualTo(expected);
        assertThat(ordersIn(remote, there)).isEqualTo(expected);
    }

    @Test
    void cancellingAStatementKillsItsTasks() throws Exception {
        try (Connection connection = remote.dataSource().getConnection();
                Statement statement = connection.createStatement()) {
            Future<Boolean> answer = inBackground(() -> {
                try (ResultSet result = statement.executeQuery(ENDLESS_QUERY)) {
                    return result.next();
                }
            });
            Await.until("a task to start", () -> answer.isDone() || log.running() > 0);
            statement.cancel();

            assertThatThrownBy(answer::get)
                    .cause()
                    .isInstanceOfSatisfying(
                            SQLException.class,
                            failure -> assertThat(failure.getSQLState()).isEqualTo("57014"));
            Await.until("the tasks to end", () -> log.running() == 0);
            assertThat(log.tasks()).isNotEmpty().allMatch(task -> task.reason() instanceof TaskKilled);
            assertThat(log.jobFailures()).singleElement().asString().contains("cancelled");
        }
        assertThat(remote.table("nation").filter("n_regionkey = 1").count()).isEqualTo(5);
    }

    /** The gate comes after a shuffle, so the worker takes finished work with it as well as a running task. */
    @Test
    @Order(Integer.MAX_VALUE)
    void aQueryOutlivesAWorker() throws Exception {
        String query = """
                SELECT %s(count(*)) AS items, l_linenumber, sum(l_extendedprice) AS price
                FROM lineitem GROUP BY l_linenumber
                """;
        Gate gate = Gate.closedIn(cluster.folder());
        remote.udf().register("gate", gate, DataTypes.LongType);
        Future<List<Row>> answer =
                inBackground(() -> remote.sql(query.formatted("gate")).collectAsList());
        Arrival held = awaitArrival(gate, answer);
        ProcessHandle executor = ProcessHandle.of(held.process()).orElseThrow();

        Watchdog.killTree(workerOf(held.process()));
        assertThat(cluster.workers()).hasSize(1);
        assertThat(Watchdog.isRunning(executor)).isFalse();
        assertThat(answer).isNotDone();
        gate.open();

        assertThat(answer.get())
                .hasSize(7)
                .containsExactlyInAnyOrderElementsOf(
                        local.sql(query.formatted("bigint")).collectAsList());
        assertThat(gate.arrivals())
                .as("the call that was cut short, made again elsewhere")
                .anyMatch(call -> call.argument() == held.argument() && call.process() != held.process());
        List<Task> tasks = log.tasks();
        assertThat(tasks)
                .filteredOn(task -> task.reason() instanceof ExecutorLostFailure)
                .isNotEmpty()
                .allSatisfy(lost -> assertThat(tasks)
                        .anyMatch(again -> again.succeeded()
                                && again.stage() == lost.stage()
                                && again.partition() == lost.partition()
                                && !again.executor().equals(lost.executor())));
    }

    private static Arrival awaitArrival(Gate gate, Future<?> answer) throws Exception {
        Await.until(
                "a call at the gate", () -> answer.isDone() || !gate.arrivals().isEmpty());
        if (answer.isDone()) {
            throw new AssertionError("The query did not wait at the gate, and gave " + answer.get());
        }
        return gate.arrivals().get(0);
    }

    private static <T> Future<T> inBackground(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
        return task;
    }

    private static ProcessHandle workerOf(long executor) {
        return ProcessHandle.of(executor).flatMap(ProcessHandle::parent).orElseThrow();
    }

    private List<String> executorsThatWorked() {
        return log.tasks().stream()
                .filter(Task::succeeded)
                .map(Task::executor)
                .distinct()
                .toList();
    }

    private static List<Row> ordersIn(Session session, Path folder) {
        return session.read().parquet(folder.toString()).orderBy("o_orderkey").collectAsList();
    }

    private static List<String> foldersIn(Path root) throws IOException {
        try (Stream<Path> paths = Files.walk(root)) {
            return paths.filter(Files::isDirectory)
                    .map(path -> root.relativize(path).toString().replace('\\', '/'))
                    .sorted()
                    .toList();
        }
    }

    private <T extends AutoCloseable> T closedAfterAll(T resource) {
        opened.push(resource);
        return resource;
    }

    /** Closes the latest first, and the rest even if that fails. */
    private void closeOpened() throws Exception {
        if (!opened.isEmpty()) {
            try {
                opened.pop().close();
            } finally {
                closeOpened();
            }
        }
    }
}
