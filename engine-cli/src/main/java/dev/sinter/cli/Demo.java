package dev.sinter.cli;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.result.RowCursor;
import dev.sinter.session.SessionState;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/** Generates two tables, and times one query over them, fused and on Volcano iterators. */
final class Demo {
    static final long SALES = 5_000_000;

    private static final int MOST_WARM_RUNS = 15;
    private static final long WARM_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final String CREATE_STORES = """
            CREATE TABLE stores AS
            SELECT id AS store_id,
                   CASE id % 4 WHEN 0 THEN 'north' WHEN 1 THEN 'east' WHEN 2 THEN 'south' ELSE 'west' END AS region
            FROM range(1000)""";

    private static final String CREATE_SALES = """
            CREATE TABLE sales AS
            SELECT id * 7919 % 100003 % 1000 AS store_id,
                   CAST(id * 31 % 1009 % 20 + 1 AS INT) AS quantity,
                   CAST(id * 104729 % 9973 + 100 AS DECIMAL(7, 0)) * 0.01 AS price
            FROM range(""";

    private static final String QUERY = """
            SELECT region, count(*) AS sales, sum(quantity * price) AS revenue
            FROM sales JOIN stores USING (store_id)
            WHERE quantity > 2
            GROUP BY region
            ORDER BY revenue DESC, region""";

    private final SessionState session;
    private final Writer out;

    private record Run(String result, long nanos) {}

    private record Timing(String result, long firstNanos, long warmNanos) {}

    Demo(SessionState session, Writer out) {
        this.session = session;
        this.out = out;
    }

    /** Calls {@code afterFused} between the last fused run and the first on Volcano. */
    void run(long sales, Runnable afterFused) throws IOException {
        say("Generating %,d sales in 1,000 stores...\n", sales);
        session.parseAndRun(CREATE_STORES, new Cancellation());
        session.parseAndRun(CREATE_SALES + sales + ")", new Cancellation());

        session.set("codegen", "strict");
        Timing fused = time();
        afterFused.run();
        String plan = session.explain(session.parseAndRun(QUERY, new Cancellation()), "simple");
        say("\n%s\n\n%s\n\n", QUERY, plan.stripTrailing());
        say("Operators marked *(n) are fused into one compiled loop, stage n.\n\n%s\n", fused.result());

        session.set("codegen", "off");
        Timing volcano = time();
        if (!volcano.result().equals(fused.result())) {
            throw SinterException.internal("Volcano gave a different result:\n" + volcano.result());
        }
        say("%-8s %12s %12s\n", "", "first run", "best warm");
        say("%-8s %9.1f ms %9.1f ms\n", "Fused", fused.firstNanos() / 1e6, fused.warmNanos() / 1e6);
        say("%-8s %9.1f ms %9.1f ms\n", "Volcano", volcano.firstNanos() / 1e6, volcano.warmNanos() / 1e6);
        say(
                "\nBoth gave the same rows. Warm, fused is %.1f times as fast (threads=%d).\n",
                (double) volcano.warmNanos() / fused.warmNanos(),
                session.settings().threads());
    }

    private Timing time() throws IOException {
        Run first = query();
        long best = Long.MAX_VALUE;
        long spent = 0;
        for (int i = 0; i < MOST_WARM_RUNS && (i < 2 || spent < WARM_NANOS); i++) {
            long nanos = query().nanos();
            best = Math.min(best, nanos);
            spent += nanos;
        }
        return new Timing(first.result(), first.nanos(), best);
    }

    /** From the SQL text to the drawn result. */
    private Run query() throws IOException {
        long start = System.nanoTime();
        Cancellation cancellation = new Cancellation();
        StringWriter table = new StringWriter();
        try (RowCursor rows = RowCursor.open(session, session.run(QUERY, cancellation), cancellation)) {
            Format.TABLE.print(rows, table);
        }
        return new Run(table.toString(), System.nanoTime() - start);
    }

    private void say(String format, Object... arguments) throws IOException {
        out.write(String.format(Locale.ROOT, format, arguments));
        out.flush();
    }
}
