package dev.sinter.cli;

import dev.sinter.metrics.QueryListener;
import dev.sinter.metrics.QueryMetrics;
import dev.sinter.metrics.QueryProgress;
import java.util.Locale;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Shows how far a long statement has come. It keeps its own clock, since a statement may be slow before any query of
 * it has started, as when it opens files.
 */
final class ProgressBar implements QueryListener, AutoCloseable {
    private static final int QUIET_MILLIS = 500;
    private static final int TICK_MILLIS = 100;
    private static final int LONGEST_BAR = 40;
    private static final String HINT = "  Ctrl-C cancels";

    private final Screen screen;
    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor(work -> {
        Thread thread = new Thread(work, "sinter-progress-bar");
        thread.setDaemon(true);
        return thread;
    });
    private volatile double fraction;
    private @Nullable Future<?> ticks;

    ProgressBar(Screen screen) {
        this.screen = screen;
    }

    synchronized void start(int width) {
        long started = System.nanoTime();
        fraction = 0;
        ticks = clock.scheduleWithFixedDelay(
                () -> draw(System.nanoTime() - started, width), QUIET_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
    }

    synchronized void stop() {
        if (ticks != null) {
            ticks.cancel(false);
            ticks = null;
        }
        screen.clearStatus();
    }

    @Override
    public void onProgress(QueryProgress progress) {
        fraction = progress.fraction();
    }

    @Override
    public void onEnd(QueryMetrics metrics) {
        fraction = 0;
    }

    @Override
    public void close() {
        clock.shutdownNow();
    }

    private synchronized void draw(long nanos, int width) {
        if (ticks != null) {
            screen.showStatus(line(fraction, nanos, width));
        }
    }

    /** It leaves the last cells free, since a line that wraps cannot be erased. */
    static String line(double fraction, long nanos, int width) {
        String figures = String.format(Locale.ROOT, " %3d%% %.1f s", (int) (fraction * 100), nanos / 1e9);
        int room = Math.max(0, width - 3);
        int length = Math.max(10, Math.min(LONGEST_BAR, room - figures.length() - HINT.length() - 2));
        int filled = (int) (fraction * length);
        String line = "[" + "#".repeat(filled) + "-".repeat(length - filled) + "]" + figures;
        return line.length() + HINT.length() <= room ? line + HINT : line.substring(0, Math.min(room, line.length()));
    }
}
