package dev.sinter.load;

import dev.sinter.SinterException;
import dev.sinter.text.Names;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Spark's options for JDBC, in any case. Those that it does not know are for the driver. */
final class JdbcOptions {
    private static final Set<String> OWN = Set.of(
            "url",
            "dbtable",
            "query",
            "driver",
            "fetchsize",
            "customschema",
            "querytimeout",
            "sessioninitstatement",
            "preparequery",
            "prefertimestampntz",
            "batchsize",
            "truncate",
            "cascadetruncate",
            "isolationlevel",
            "createtableoptions",
            "createtablecolumntypes");

    /** They say how Spark divides the work or how it would write, and do not change the rows. */
    private static final Pattern IGNORED = Pattern.compile(
            "partitioncolumn|lowerbound|upperbound|numpartitions|pushdown\\w+|hint|connectionprovider|refreshkrb5config"
                    + "|batchsize|isolationlevel|(cascade)?truncate|createtable(options|columntypes)|tablecomment");

    private final Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Schema custom;

    JdbcOptions(Map<String, String> given) {
        options.putAll(given);
        custom = columnsIn("customSchema");
        // Faulty options fail before anything is opened.
        for (String key : List.of("fetchsize", "batchsize", "queryTimeout")) {
            count(key);
        }
        for (String key : List.of("preferTimestampNTZ", "truncate", "cascadeTruncate")) {
            if (!options.getOrDefault(key, "true").matches("(?i)true|false")) {
                throw new SinterException("22023", "The option " + key + " must be true or false");
            }
        }
    }

    @Nullable
    String get(String key) {
        return options.get(key);
    }

    /** An option that is a whole number, or 0 if it is absent. */
    int count(String key) {
        String text = options.getOrDefault(key, "0").strip();
        if (!text.matches("\\d{1,9}")) {
            throw new SinterException("22023", "The option " + key + " must be a whole number that is not negative");
        }
        return Integer.parseInt(text);
    }

    boolean prefersTimestampNtz() {
        return !"false".equalsIgnoreCase(options.get("preferTimestampNTZ"));
    }

    /** As in Spark, {@code dbtable} is SQL: whatever may follow FROM. */
    String query() {
        String table = options.getOrDefault("dbtable", "");
        String query = options.getOrDefault("query", "");
        if (table.isBlank() == query.isBlank()) {
            throw new SinterException("22023", "Reading from JDBC needs one of the options dbtable and query");
        }
        String prefix = options.containsKey("prepareQuery") ? options.get("prepareQuery") + " " : "";
        return prefix + (table.isBlank() ? query : "SELECT * FROM " + table);
    }

    /** {@code use} begins the error if there is no URL. */
    void checkUrl(String use) {
        if (get("url") == null) {
            throw new SinterException("22023", use + " JDBC needs the option url");
        }
    }

    /** A connection from a source, or without one from the option {@code url}. */
    Connection connect(@Nullable DataSource source) throws SQLException {
        if (source != null) {
            return get("user") == null ? source.getConnection() : source.getConnection(get("user"), get("password"));
        }
        loadDriver();
        return DriverManager.getConnection(get("url"), driverProperties());
    }

    private void loadDriver() {
        String driver = get("driver");
        if (driver == null) {
            return;
        }
        try {
            ClassLoader loader = Thread.currentThread().getContextClassLoader();
            Class.forName(driver, true, loader != null ? loader : JdbcOptions.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new SinterException("08001", "The JDBC driver " + driver + " is not on the class path", e);
        }
    }

    private Properties driverProperties() {
        Properties properties = new Properties();
        options.forEach((key, value) -> {
            String lower = key.toLowerCase(Locale.ROOT);
            if (!OWN.contains(lower) && !IGNORED.matcher(lower).matches()) {
                properties.setProperty(lower.equals("user") || lower.equals("password") ? lower : key, value);
            }
        });
        return properties;
    }

    /** The columns that {@code customSchema} names, by their names in the result. */
    Map<String, Field> customColumns(List<String> names) {
        return chosen("customSchema", custom, names);
    }

    /** As {@link #customColumns}, for another option that lists columns. */
    Map<String, Field> chosenColumns(String option, List<String> names) {
        return chosen(option, columnsIn(option), names);
    }

    private Schema columnsIn(String option) {
        String columns = options.getOrDefault(option, "");
        return columns.isBlank()
                ? new Schema(List.of())
                : StructType.fromDDL(columns).toSchema();
    }

    private static Map<String, Field> chosen(String option, Schema listed, List<String> names) {
        Map<String, Field> chosen = new HashMap<>();
        for (Field field : listed.fields()) {
            List<String> matches = new ArrayList<>(names);
            boolean exact = names.contains(field.name());
            matches.removeIf(name -> exact ? !name.equals(field.name()) : !name.equalsIgnoreCase(field.name()));
            String named = option + " names " + Names.quote(field.name());
            if (matches.isEmpty()) {
                throw new SinterException(
                        "42703", named + ", which the result does not have" + Names.suggest(field.name(), names));
            }
            for (String name : new HashSet<>(matches)) {
                if (chosen.put(name, field) != null) {
                    throw new SinterException("42711", named + " twice");
                }
            }
        }
        return chosen;
    }
}
