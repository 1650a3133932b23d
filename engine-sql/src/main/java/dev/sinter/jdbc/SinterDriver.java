package dev.sinter.jdbc;

import dev.sinter.command.FileReading;
import dev.sinter.context.Settings;
import dev.sinter.session.NamedCatalogs;
import dev.sinter.session.OpenDatabases;
import dev.sinter.session.SessionState;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Opens {@code jdbc:sinter:[/folder][;key=value...]}. Each connection is a session of its own, with those settings.
 * Connections to one folder share the database in it. Without a folder the tables are in memory, and connections that
 * give the same {@code catalog=NAME} share them.
 *
 * <pre>{@code
 * try (Connection connection = DriverManager.getConnection("jdbc:sinter:threads=4;time_zone=UTC")) {
 *     connection.createStatement().execute("CREATE TABLE t AS SELECT id FROM range(10)");
 * }
 * }</pre>
 */
public final class SinterDriver implements Driver {
    static final String PREFIX = "jdbc:sinter:";
    static final int MAJOR_VERSION = 0;
    static final int MINOR_VERSION = 1;
    static final String VERSION = MAJOR_VERSION + "." + MINOR_VERSION;

    private static final String CATALOG = "catalog";

    /** Pools and tools pass these to every driver. An embedded engine has no accounts. */
    private static final Set<String> CREDENTIALS = Set.of("user", "password");

    static {
        try {
            DriverManager.registerDriver(new SinterDriver());
        } catch (SQLException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    /** Called by {@link java.util.ServiceLoader}. */
    public SinterDriver() {}

    /**
     * Forgets a named catalog, which otherwise lasts as long as the JVM, and says whether there was one. Open connections
     * keep its tables until the last of them closes.
     */
    public static boolean dropCatalog(String name) {
        return NamedCatalogs.drop(name);
    }

    /** Takes settings from the properties, then from the URL, which wins. */
    @Override
    public @Nullable Connection connect(String url, @Nullable Properties properties) throws SQLException {
        if (!acceptsURL(url)) {
            return null;
        }
        Map<String, String> settings = new LinkedHashMap<>();
        if (properties != null) {
            for (Map.Entry<Object, Object> entry : properties.entrySet()) {
                settings.put(entry.getKey().toString(), entry.getValue().toString());
            }
            for (String key : properties.stringPropertyNames()) {
                settings.putIfAbsent(key, properties.getProperty(key));
            }
        }
        List<String> pairs =
                new ArrayList<>(List.of(url.substring(PREFIX.length()).split(";", -1)));
        String folder = isPath(pairs.get(0).strip()) ? pairs.remove(0).strip() : null;
        for (String pair : pairs) {
            int equals = pair.indexOf('=');
            if (equals > 0) {
                String key = pair.substring(0, equals).strip();
                // Moved to the end, since a setting has several spellings and the last one counts.
                settings.remove(key);
                settings.put(key, pair.substring(equals + 1).strip());
            } else if (!pair.isBlank()) {
                throw JdbcErrors.of(
                        "08001",
                        "Expected key=value in the URL, but found '" + pair + "'. A database's folder comes first and"
                                + " has a slash, as in " + PREFIX + "./shop");
            }
        }
        settings.keySet().removeAll(CREDENTIALS);
        String catalog = null;
        for (String key : List.copyOf(settings.keySet())) {
            catalog = key.equalsIgnoreCase(CATALOG) ? settings.remove(key) : catalog;
        }
        if ("".equals(catalog)) {
            throw JdbcErrors.of("08001", "The catalog's name is empty");
        }
        if (folder != null && folder.matches("(?s)~.*|.*\\?[\\w.]+=.*")) {
            throw JdbcErrors.of(
                    "08001",
                    "'" + folder + "' would be taken as it stands for a folder's name. Write the home folder's path in"
                            + " place of ~, and put settings after semicolons");
        }
        if (catalog != null && folder != null) {
            throw JdbcErrors.of("08001", "The URL names a folder, so it cannot have a catalog in memory too");
        }
        if (catalog != null && catalog.matches("(?is).*([/\\\\].*|\\.(db|duckdb|sqlite3?))")) {
            throw JdbcErrors.of(
                    "08001",
                    "catalog=" + catalog + " would name tables in memory, and store nothing. For a database that lasts,"
                            + " use the URL " + PREFIX + (isPath(catalog) ? "" : "./") + catalog);
        }
        try {
            if (folder != null) {
                return new SinterConnection(OpenDatabases.open(FileReading.path(folder), null, settings), url);
            }
            return new SinterConnection(
                    catalog == null ? new SessionState(settings) : NamedCatalogs.open(catalog, settings), url);
        } catch (RuntimeException e) {
            throw JdbcErrors.from(e);
        }
    }

    /** A key has no slash, so one before any equals sign makes a path. Two at the start would name a host. */
    private static boolean isPath(String text) {
        return text.matches("(?s)[^=]*[/\\\\].*") && !text.startsWith("//");
    }

    @Override
    public boolean acceptsURL(@Nullable String url) throws SQLException {
        if (url == null) {
            throw JdbcErrors.of("08001", "The URL is null");
        }
        return url.startsWith(PREFIX);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties properties) {
        List<DriverPropertyInfo> known = new ArrayList<>(List.of(new DriverPropertyInfo(CATALOG, null)));
        Settings.defaults().toMap().forEach((key, value) -> known.add(new DriverPropertyInfo(key, value)));
        return known.toArray(new DriverPropertyInfo[0]);
    }

    @Override
    public int getMajorVersion() {
        return MAJOR_VERSION;
    }

    @Override
    public int getMinorVersion() {
        return MINOR_VERSION;
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw JdbcErrors.unsupported("Driver.getParentLogger");
    }
}
