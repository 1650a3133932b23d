package dev.sinter.spark.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Runs {@code javac} or {@code jar}, which has to succeed. */
final class JdkTool {
    private JdkTool() {}

    static void run(String name, Object... arguments) {
        StringWriter text = new StringWriter();
        PrintWriter output = new PrintWriter(text);
        String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
        int status = ToolProvider.findFirst(name).orElseThrow().run(output, output, words);
        assertThat(status).as(text.toString()).isZero();
    }
}
