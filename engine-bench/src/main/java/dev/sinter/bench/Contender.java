package dev.sinter.bench;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** An engine with its default settings, as a user would start it. */
enum Contender {
    SINTER("Sinter", "dev.sinter.jdbc.SinterDriver", "jdbc:sinter:"),
    DUCKDB("DuckDB", "org.duckdb.DuckDBDriver", "jdbc:duckdb:");

    final String title;
    private final String driver;
    private final String url;

    Contender(String title, String driver, String url) {
        this.title = title;
        this.driver = driver;
        this.url = url;
    }

    /** DriverManager would load both engines' drivers. */
    Connection connect() throws ReflectiveOperationException, SQLException {
        return Class.forName(driver)
                .asSubclass(Driver.class)
                .getConstructor()
                .newInstance()
                .connect(url, new Properties());
    }

    /** Runs a class in a fresh JVM without flags, with this constant's name as its first argument. Gives what it prints. */
    String launch(Class<?> main, List<String> arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                main.getName(),
                name()));
        command.addAll(arguments);
        Process child = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String printed = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (child.waitFor() != 0) {
            throw new IllegalStateException(title + " failed");
        }
        return printed.strip();
    }
}
