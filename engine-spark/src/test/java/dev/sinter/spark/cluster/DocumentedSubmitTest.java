package dev.sinter.spark.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Session;
import dev.sinter.spark.SparkSessions;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** What docs/scaling.md says about switching. */
class DocumentedSubmitTest {
    private final String page = Files.readString(Path.of("../docs/scaling.md")).replace("\r\n", "\n");

    DocumentedSubmitTest() throws IOException {}

    @Test
    void theFlagsAreThoseOfTheDriverInTheseTests() {
        assertThat(Pattern.compile("--add-opens=[\\w./=-]+").matcher(page).results())
                .map(flag -> flag.group())
                .containsExactlyInAnyOrderElementsOf(ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                        .filter(flag -> flag.startsWith("--add-opens"))
                        .toList());
    }

    @Test
    @EnabledIfEnvironmentVariable(
            named = "SINTER_CLUSTER",
            matches = ".+",
            disabledReason = "It starts a Spark cluster; set SINTER_CLUSTER=1, as .ci/run does")
    void theExampleRunsUnderSparkSubmit() throws IOException {
        Matcher example = Pattern.compile("(?ms)^```java\n(.*?)^```\n\\s*^```text\n(.*?)^```")
                .matcher(page);
        assertThat(example.find()).isTrue();
        try (StandaloneCluster cluster = StandaloneCluster.start(1, "600m")) {
            Path source = Files.writeString(cluster.folder().resolve("Totals.java"), example.group(1));
            Path classes = cluster.folder().resolve("classes");
            Path jar = cluster.folder().resolve("totals.jar");
            JdkTool.run("javac", "-proc:none", "-cp", System.getProperty("java.class.path"), "-d", classes, source);
            JdkTool.run("jar", "--create", "--file", jar, "-C", classes, ".");

            Map<String, String> settings = cluster.driverSettings();
            settings.put("spark.cores.max", "1");
            settings.put("spark.sql.shuffle.partitions", "2");
            settings.put("spark.driver.extraJavaOptions", String.join(" ", Jvm.CHEAP_FLAGS));
            settings.put("spark.executor.extraJavaOptions", String.join(" ", Jvm.CHEAP_FLAGS));
            String libraries = Jvm.locationOf(Session.class) + "," + Jvm.locationOf(SparkSessions.class);
            assertThat(cluster.submit(settings, List.of("--class", "Totals", "--jars", libraries, jar.toString())))
                    .isEqualToIgnoringNewLines(example.group(2));
        }
    }
}
