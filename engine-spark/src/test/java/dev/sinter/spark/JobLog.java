package dev.sinter.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;

/** Notes the jobs that the tests' Spark runs while it is open. */
public final class JobLog extends SparkListener implements AutoCloseable {
    private final SparkContext spark = LocalSpark.spark().sparkContext();
    private final List<Properties> jobs = new CopyOnWriteArrayList<>();
    private final Set<String> running = ConcurrentHashMap.newKeySet();
    private final AtomicInteger tasks = new AtomicInteger();

    public JobLog() {
        drain();
        spark.addSparkListener(this);
    }

    /** The properties of each job so far. */
    public List<Properties> jobs() {
        drain();
        return jobs;
    }

    public int tasks() {
        drain();
        return tasks.get();
    }

    public void awaitTask() {
        await(() -> tasks.get() > 0);
    }

    /** Waits until every job and task has ended. */
    public void awaitIdle() {
        drain();
        await(running::isEmpty);
    }

    /** The limit only keeps a failure from hanging the build. */
    public static void await(BooleanSupplier condition) {
        for (int polls = 0; !condition.getAsBoolean(); polls++) {
            assertThat(polls).as("polls").isLessThan(3000);
            LockSupport.parkNanos(10_000_000);
        }
    }

    @Override
    public void onJobStart(SparkListenerJobStart job) {
        jobs.add(job.properties());
        running.add("job " + job.jobId());
    }

    @Override
    public void onJobEnd(SparkListenerJobEnd job) {
        running.remove("job " + job.jobId());
    }

    @Override
    public void onTaskStart(SparkListenerTaskStart task) {
        running.add("task " + task.taskInfo().taskId());
        tasks.incrementAndGet();
    }

    @Override
    public void onTaskEnd(SparkListenerTaskEnd task) {
        running.remove("task " + task.taskInfo().taskId());
    }

    private void drain() {
        try {
            spark.listenerBus().waitUntilEmpty(60_000);
        } catch (TimeoutException e) {
            throw new AssertionError(e);
        }
    }

    @Override
    public void close() {
        spark.removeSparkListener(this);
    }
}
