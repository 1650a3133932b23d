package dev.sinter.spark.cluster;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskEndReason;
import org.apache.spark.scheduler.JobFailed;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;

/** How tasks and jobs have ended, by Spark's own account. */
final class TaskLog extends SparkListener {
    record Task(int stage, int partition, String executor, boolean succeeded, TaskEndReason reason) {}

    private final SparkContext context;
    private final AtomicInteger running = new AtomicInteger();
    private final List<Task> tasks = new CopyOnWriteArrayList<>();
    private final List<String> jobFailures = new CopyOnWriteArrayList<>();

    TaskLog(SparkContext context) {
        this.context = context;
    }

    @Override
    public void onTaskStart(SparkListenerTaskStart start) {
        running.incrementAndGet();
    }

    @Override
    public void onTaskEnd(SparkListenerTaskEnd end) {
        var task = end.taskInfo();
        tasks.add(new Task(end.stageId(), task.partitionId(), task.executorId(), task.successful(), end.reason()));
        running.decrementAndGet();
    }

    @Override
    public void onJobEnd(SparkListenerJobEnd end) {
        if (end.jobResult() instanceof JobFailed failed) {
            jobFailures.add(failed.exception().getMessage());
        }
    }

    int running() {
        catchUp();
        return running.get();
    }

    List<Task> tasks() {
        catchUp();
        return List.copyOf(tasks);
    }

    List<String> jobFailures() {
        catchUp();
        return List.copyOf(jobFailures);
    }

    void clear() {
        catchUp();
        tasks.clear();
        jobFailures.clear();
    }

    private void catchUp() {
        try {
            context.listenerBus().waitUntilEmpty(60_000);
        } catch (TimeoutException stuck) {
            throw new IllegalStateException(stuck);
        }
    }
}
