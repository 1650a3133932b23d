package dev.sinter.spark.cluster;

import dev.sinter.UDF1;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A function that returns its argument once the gate is open. It leaves a file for each call, to show who waits. */
record Gate(String folder) implements UDF1<Long, Long> {
    record Arrival(long process, long argument) {}

    static Gate closedIn(Path parent) throws IOException {
        return new Gate(Files.createTempDirectory(parent, "gate").toString());
    }

    @Override
    public Long call(Long argument) throws IOException {
        Files.writeString(Path.of(folder, ProcessHandle.current().pid() + "-" + argument), "");
        Await.until("the gate to open", () -> Files.exists(Path.of(folder, "open")));
        return argument;
    }

    void open() throws IOException {
        Files.writeString(Path.of(folder, "open"), "");
    }

    List<Arrival> arrivals() {
        try (Stream<Path> files = Files.list(Path.of(folder))) {
            return files.map(file -> file.getFileName().toString().split("-", 2))
                    .filter(parts -> parts.length == 2)
                    .map(parts -> new Arrival(Long.parseLong(parts[0]), Long.parseLong(parts[1])))
                    .toList();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
