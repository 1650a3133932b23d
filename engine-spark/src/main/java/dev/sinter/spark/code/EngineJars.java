package dev.sinter.spark.code;

import dev.sinter.Session;
import dev.sinter.SinterException;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkFiles;
import org.apache.spark.sql.classic.SparkSession;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** Brings Sinter's own classes to the executors, from wherever this JVM has them. */
public final class EngineJars {
    private EngineJars() {}

    /** Adds the jars that the session's jobs lack. It is cheap once they are there. */
    public static synchronized void addTo(SparkSession spark) {
        SparkContext context = spark.sparkContext();
        if (context.isLocal()) {
            return;
        }
        for (Class<?> member : List.of(Session.class, EngineJars.class)) {
            CodeSource source = member.getProtectionDomain().getCodeSource();
            if (source != null && source.getLocation() != null) {
                add(source.getLocation(), context);
            }
        }
    }

    /**
     * The jar goes to the context, whose jars a session's jobs get as long as the session has none of its own. To give
     * it to the session would hide the application's jars.
     */
    private static void add(URL location, SparkContext context) {
        Path jar = jarOf(location, Path.of(SparkFiles.getRootDirectory()));
        for (String added : CollectionConverters.asJava(context.listJars())) {
            String path = URLDecoder.decode(added.replace("+", "%2B"), StandardCharsets.UTF_8);
            if (path.endsWith("/" + jar.getFileName())) {
                return;
            }
        }
        context.addJar(jar.toUri().toString());
    }

    private static @Nullable Path localPath(URL location) {
        try {
            return location.getProtocol().equals("file") ? Path.of(location.toURI()) : null;
        } catch (URISyntaxException unescaped) {
            return Path.of(location.getPath());
        }
    }

    /** The jar at a location. A directory of classes, or a jar inside another, is copied into {@code scratch} once. */
    static Path jarOf(URL location, Path scratch) {
        Path local = localPath(location);
        if (local != null && Files.isRegularFile(local)) {
            return local;
        }
        String name = "sinter-" + UUID.nameUUIDFromBytes(location.toString().getBytes(StandardCharsets.UTF_8)) + ".jar";
        try {
            Path jar = Files.createDirectories(scratch).resolve(name);
            if (Files.exists(jar)) {
                return jar;
            }
            Path partial = jar.resolveSibling(name + ".partial");
            try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(partial))) {
                if (local != null) {
                    copyFiles(local, out);
                } else {
                    copyEntries(location, out);
                }
            }
            return Files.move(partial, jar);
        } catch (IOException e) {
            throw new SinterException(
                    "58030", "Cannot send Sinter's classes to the executors from " + location + ": " + e, e);
        }
    }

    private static void copyFiles(Path directory, JarOutputStream out) throws IOException {
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                out.putNextEntry(
                        new JarEntry(directory.relativize(file).toString().replace('\\', '/')));
                Files.copy(file, out);
            }
        }
    }

    /** The jar stays open, since its class loader shares it. */
    private static void copyEntries(URL location, JarOutputStream out) throws IOException {
        if (!(location.openConnection() instanceof JarURLConnection connection)) {
            throw new IOException("it is neither a jar nor a directory");
        }
        JarFile jar = connection.getJarFile();
        for (JarEntry entry : Collections.list(jar.entries())) {
            out.putNextEntry(new JarEntry(entry.getName()));
            try (InputStream in = jar.getInputStream(entry)) {
                in.transferTo(out);
            }
        }
    }
}
