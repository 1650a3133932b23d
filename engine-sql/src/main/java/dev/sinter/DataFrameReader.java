package dev.sinter;

import dev.sinter.load.JdbcLoader;
import dev.sinter.plan.TableRelation;
import dev.sinter.source.Table;
import dev.sinter.types.StructType;
import java.sql.ResultSet;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Makes a DataFrame of rows that lie outside the session. Rows from JDBC are read once, at the call, and kept in
 * memory. One thread at a time uses a reader.
 *
 * <pre>{@code
 * DataFrame orders = session.read()
 *         .format("jdbc")
 *         .option("url", "jdbc:postgresql:shop")
 *         .option("query", "SELECT id, amount FROM orders WHERE paid")
 *         .load();
 * }</pre>
 */
public final class DataFrameReader {
    private final Session session;
    private final Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private String format = "parquet";
    private @Nullable StructType schema;

    DataFrameReader(Session session) {
        this.session = session;
    }

    /** The format that {@link #load()} reads: {@code jdbc}. */
    public DataFrameReader format(String name) {
        format = name.toLowerCase(Locale.ROOT);
        return this;
    }

    /** Sets an option, whose key may be in any case. Null removes it. */
    public DataFrameReader option(String key, @Nullable String value) {
        options.remove(key);
        if (value != null) {
            options.put(key, value);
        }
        return this;
    }

    public DataFrameReader option(String key, boolean value) {
        return option(key, String.valueOf(value));
    }

    public DataFrameReader option(String key, long value) {
        return option(key, String.valueOf(value));
    }

    public DataFrameReader option(String key, double value) {
        return option(key, String.valueOf(value));
    }

    public DataFrameReader options(Map<String, String> more) {
        more.forEach(this::option);
        return this;
    }

    /** The columns, for a format that does not state its own. JDBC takes the option {@code customSchema} instead. */
    public DataFrameReader schema(StructType columns) {
        schema = columns;
        return this;
    }

    /** As {@link #schema(StructType)}, from text such as {@code id BIGINT, city STRING}. */
    public DataFrameReader schema(String columns) {
        return schema(StructType.fromDDL(columns));
    }

    /** Reads what the format and the options name. */
    public DataFrame load() {
        if (!format.equals("jdbc")) {
            throw SinterException.unsupported("the format '" + format + "' in DataFrameReader");
        }
        return loaded(jdbcLoader(options).fromUrl());
    }

    /** The same as {@link Session#table}. */
    public DataFrame table(String name) {
        refuseSchema("A table has its own schema");
        return session.table(name);
    }

    /**
     * Loads a table of another database. {@code table} is SQL, so it may be {@code (SELECT ...) AS t}, and must not
     * come from untrusted input. The properties are options, and go before those of this reader.
     */
    public DataFrame jdbc(String url, String table, Properties properties) {
        DataFrameReader call = new DataFrameReader(session).options(options);
        for (String key : properties.stringPropertyNames()) {
            call.option(key, properties.getProperty(key));
        }
        properties.forEach((key, value) -> call.option(key.toString(), value.toString()));
        return loaded(jdbcLoader(call.option("url", url).option("dbtable", table).options)
                .fromUrl());
    }

    /** As {@link #jdbc(String, String, Properties)}, on a connection that is borrowed and given back as it was. */
    public DataFrame jdbc(DataSource source, String table) {
        DataFrameReader call = new DataFrameReader(session).options(options).option("dbtable", table);
        return loaded(jdbcLoader(call.options).from(source));
    }

    /** Loads the remaining rows of a result set, and leaves it open. */
    public DataFrame jdbc(ResultSet rows) {
        return loaded(jdbcLoader(options).from(rows));
    }

    private JdbcLoader jdbcLoader(Map<String, String> all) {
        refuseSchema("JDBC gives its own schema; change a column's type with the option customSchema");
        return new JdbcLoader(session.state(), all);
    }

    private DataFrame loaded(Table table) {
        return session.source(TableRelation.of("jdbc", table));
    }

    private void refuseSchema(String reason) {
        if (schema != null) {
            throw new SinterException("22023", reason);
        }
    }
}
