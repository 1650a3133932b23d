package dev.sinter.bench.soak;

import dev.sinter.MemoryUsage;
import dev.sinter.Session;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Exits with 0 only if every answer was right, and heap, metaspace, threads and open files stayed flat. */
@Command(name = "soak", description = "Runs different compiled queries from 8 threads, and watches the process.")
public final class Soak implements Callable<Integer> {
    private static final int THREADS = 8;
    private static final int ROUNDS = 10;

    @Parameters(paramLabel = "QUERIES", arity = "0..1", description = "How many to run (default: 100000).")
    int queries = 100_000;

    private Soak() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Soak()).execute(arguments));
    }

    @Override
    public Integer call() throws InterruptedException, ExecutionException {
        ExecutorService clients = Executors.newFixedThreadPool(THREADS);
        ExecutorService cancellers = Executors.newFixedThreadPool(2);
        List<ResourceUsage> samples = new ArrayList<>();
        System.out.println(ResourceUsage.HEADER);
        try (Session session = Session.builder().config("codegen", "strict").build()) {
            Traffic traffic = new Traffic(session, cancellers);
            int done = 0;
            for (int round = 1; round <= ROUNDS; round++) {
                int end = (int) ((long) queries * round / ROUNDS);
                runRound(traffic, clients, done, end);
                done = end;
                samples.add(ResourceUsage.take(done));
                System.out.println(samples.get(round - 1).row());
            }
            session.sql("DROP TABLE numbers");
            session.sql("DROP TABLE ledger");
            MemoryUsage left = session.catalog().memoryUsage();
            boolean flat = ResourceUsage.areFlat(samples) && left.stored() + left.working() == 0;
            System.out.println("\nEvery answer was right. Resources " + (flat ? "stayed flat." : "grew. " + left));
            return flat ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE;
        } finally {
            clients.shutdownNow();
            cancellers.shutdownNow();
        }
    }

    private static void runRound(Traffic traffic, ExecutorService clients, int from, int to)
            throws InterruptedException, ExecutionException {
        AtomicInteger next = new AtomicInteger(from);
        Callable<Boolean> client = () -> {
            for (int number = next.getAndIncrement(); number < to; number = next.getAndIncrement()) {
                traffic.run(number);
            }
            return true;
        };
        for (Future<Boolean> ended : clients.invokeAll(Collections.nCopies(THREADS, client))) {
            ended.get();
        }
    }
}
