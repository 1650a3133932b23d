package dev.sinter.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Session;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Queries of several sessions, which together need several heaps, all finish. */
final class Crowd {
    private static final int QUERIES = 6;

    private Crowd() {}

    public static void main(String[] arguments) throws Exception {
        Callable<Long> query = () -> {
            try (Session session = Session.create()) {
                return session
                        .sql("SELECT xxhash64(id) AS n, concat(repeat('x', 60), id) FROM range(600000) ORDER BY n")
                        .stream()
                        .count();
            }
        };
        ExecutorService threads = Executors.newFixedThreadPool(QUERIES);
        try {
            for (Future<Long> count : threads.invokeAll(Collections.nCopies(QUERIES, query))) {
                assertThat(count.get()).isEqualTo(600_000);
            }
        } finally {
            threads.shutdown();
        }
    }
}
