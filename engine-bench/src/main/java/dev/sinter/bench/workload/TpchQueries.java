package dev.sinter.bench.workload;

import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** The 22 TPC-H queries, with the specification's validation parameters. */
final class TpchQueries {
    private TpchQueries() {}

    static List<BenchmarkQuery> all() {
        return IntStream.rangeClosed(1, 22).mapToObj(TpchQueries::query).toList();
    }

    /** Each original query is followed by its variants, which have its name and select about as many rows. */
    static List<BenchmarkQuery> withChangedConstants() {
        List<BenchmarkQuery> queries = new ArrayList<>();
        addVariants(queries, 1, "'90'", "'60'", "'75'", "'120'");
        addVariants(queries, 3, "BUILDING", "MACHINERY", "FURNITURE", "HOUSEHOLD");
        addVariants(queries, 5, "ASIA", "EUROPE", "AMERICA", "AFRICA");
        addVariants(queries, 6, "0.06", "0.03", "0.05", "0.08");
        addVariants(queries, 12, "1994-01-01", "1993-01-01", "1995-01-01", "1996-01-01");
        addVariants(queries, 17, "Brand#23", "Brand#12", "Brand#34", "Brand#45");
        addVariants(queries, 18, "300", "298", "302", "305");
        return queries;
    }

    private static void addVariants(List<BenchmarkQuery> queries, int number, String constant, String... replacements) {
        BenchmarkQuery original = query(number);
        if (!original.sql().contains(constant)) {
            throw new IllegalStateException(original.name() + " does not hold the constant " + constant);
        }
        queries.add(original);
        for (String replacement : replacements) {
            queries.add(new BenchmarkQuery(original.name(), original.sql().replace(constant, replacement)));
        }
    }

    /** The data generator ships the texts. A resource of ours replaces each one that only Trino can run. */
    private static BenchmarkQuery query(int number) {
        String file = "q" + number + ".sql";
        InputStream replacement = TpchQueries.class.getResourceAsStream(file);
        try (InputStream text =
                replacement != null ? replacement : TpchTable.class.getResourceAsStream("queries/" + file)) {
            byte[] bytes = Objects.requireNonNull(text, file).readAllBytes();
            return new BenchmarkQuery("Q" + number, new String(bytes, StandardCharsets.UTF_8).strip());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
