package dev.sinter.jdbc;

import dev.sinter.context.Restrictions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * A data source to configure as a bean. Its connections share tables if its URL names a folder, as in
 * {@code jdbc:sinter:/var/lib/shop}, or if it names a catalog in memory.
 *
 * <pre>{@code
 * SinterDataSource source = new SinterDataSource();
 * source.setUrl("jdbc:sinter:time_zone=UTC");
 * source.setCatalog("sales");
 * }</pre>
 */
public final class SinterDataSource extends AbstractDataSource {
    private volatile String url = SinterDriver.PREFIX;
    private volatile @Nullable String catalog;
    private volatile @Nullable String fileAccess;
    private volatile boolean lockSettings;

    public SinterDataSource() {}

    public String getUrl() {
        return url;
    }

    /** Takes a URL of the driver, which is checked when a connection is opened. */
    public void setUrl(String url) {
        this.url = url;
    }

    public @Nullable String getCatalog() {
        return catalog;
    }

    /** Names the shared catalog, unless the URL does. */
    public void setCatalog(@Nullable String catalog) {
        this.catalog = catalog;
    }

    public @Nullable String getFileAccess() {
        return fileAccess;
    }

    /** Sets {@code file_access}, unless the URL does: {@code none}, or folders with commas between them. */
    public void setFileAccess(@Nullable String fileAccess) {
        this.fileAccess = fileAccess;
    }

    public boolean isLockSettings() {
        return lockSettings;
    }

    /** Sets {@code lock_settings}, unless the URL does. */
    public void setLockSettings(boolean lockSettings) {
        this.lockSettings = lockSettings;
    }

    /** Ignored. Pools pass it to every data source. */
    public void setUser(@Nullable String user) {}

    /** Ignored, like the user. */
    public void setPassword(@Nullable String password) {}

    @Override
    public Connection getConnection() throws SQLException {
        Properties properties = new Properties();
        String name = catalog;
        if (name != null) {
            properties.setProperty("catalog", name);
        }
        String folders = fileAccess;
        if (folders != null) {
            properties.setProperty(Restrictions.FILE_ACCESS, folders);
        }
        properties.setProperty(Restrictions.LOCK_SETTINGS, String.valueOf(lockSettings));
        Connection connection = new SinterDriver().connect(url, properties);
        if (connection == null) {
            throw JdbcErrors.of("08001", "The URL must start with " + SinterDriver.PREFIX);
        }
        return connection;
    }
}
