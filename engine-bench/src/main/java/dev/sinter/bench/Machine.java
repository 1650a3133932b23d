package dev.sinter.bench;

import com.sun.management.OperatingSystemMXBean;
import dev.sinter.bench.workload.MeasuredEngine;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;

/** Describes the software and hardware that the times were measured on. */
public final class Machine {
    private static final String MODEL_LABEL = "Model name:";

    private Machine() {}

    public static String describe() {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        return """
                - JDK: %s %s
                - Hardware: %s, %d cores, %d GiB of memory, %s
                """.formatted(
                        System.getProperty("java.vm.name"),
                        Runtime.version(),
                        processor(system.getArch()),
                        system.getAvailableProcessors(),
                        Math.round(system.getTotalMemorySize() / (double) (1 << 30)),
                        system.getName());
    }

    static String describeWithDuckDb() throws SQLException {
        try (Connection duckDb = MeasuredEngine.DUCKDB.connect(1)) {
            return describe() + "- DuckDB: " + duckDb.getMetaData().getDatabaseProductVersion() + "\n";
        }
    }

    /** Java knows only the architecture; the model comes from lscpu, where there is one. */
    private static String processor(String architecture) {
        ProcessBuilder lscpu = new ProcessBuilder("lscpu");
        lscpu.environment().put("LC_ALL", "C");
        try {
            return new String(lscpu.start().getInputStream().readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> line.startsWith(MODEL_LABEL))
                    .map(line -> line.substring(MODEL_LABEL.length()).strip() + " (" + architecture + ")")
                    .findFirst()
                    .orElse(architecture);
        } catch (IOException notInstalled) {
            return architecture;
        }
    }
}
