package dev.sinter;

import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Builds large queries, and runs tests of them on a thread with a stack of 512 KB. */
public final class SmallStack {
    private SmallStack() {}

    static void run(Runnable test) {
        CompletableFuture.runAsync(test, work -> new Thread(null, work, "small-stack", 512 << 10).start())
                .join();
    }

    public static String list(int count, String separator, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
    }

    static <T> T repeat(int times, T first, BiFunction<T, Integer, T> step) {
        T result = first;
        for (int i = 0; i < times; i++) {
            result = step.apply(result, i);
        }
        return result;
    }
}
