package dev.sinter.bench;

import dev.sinter.bench.workload.FileJob;

/** How long a job took, and what {@link JobScript#run} made of its results. */
record TimedAnswer(double millis, long digest) {
    void requireAnswerOf(TimedAnswer other, FileJob job) {
        if (digest != other.digest) {
            throw new IllegalStateException(
                    "The engines disagree on " + job.name() + ": " + digest + " and " + other.digest);
        }
    }
}
