package dev.sinter.corpus;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The corpus's SQL without its expectations. */
public final class Corpus {
    private Corpus() {}

    /** Each file's statements, in their order. */
    public static List<List<String>> scripts() throws IOException {
        List<List<String>> scripts = new ArrayList<>();
        try (Stream<Path> files = Files.walk(
                Path.of(Objects.requireNonNull(Corpus.class.getResource("/sql")).toURI()))) {
            for (Path file : files.filter(path -> path.toString().endsWith(".test"))
                    .sorted()
                    .toList()) {
                List<String> statements = new ArrayList<>();
                for (SqlCase block : SqlCase.read(file)) {
                    Stream.of(block.sql().split(";\\s*(\n|$)"))
                            .filter(statement -> !statement.isBlank())
                            .forEach(statements::add);
                }
                scripts.add(statements);
            }
        } catch (URISyntaxException e) {
            throw new IOException(e);
        }
        return scripts;
    }
}
