package dev.sinter.load;

import dev.sinter.SinterException;
import dev.sinter.command.Command;
import dev.sinter.command.Environment;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.result.JavaValues;
import dev.sinter.table.IfExists;
import dev.sinter.text.Names;
import dev.sinter.transaction.Transaction;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.types.TextLimit;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * One write of a query's rows to a table of another database, over one connection and in one transaction. Where the
 * database cannot take back a DROP TABLE, an overwrite first fills a second table, so that a failure loses no rows.
 */
public final class JdbcWriter implements Command {
    private static final int DEFAULT_BATCH_ROWS = 1000;

    /** A driver keeps a batch in the heap, so long rows end one early. */
    private static final long BATCH_BYTES = 8 << 20;

    private static final Map<String, Integer> ISOLATION = Map.of(
            "READ_UNCOMMITTED", Connection.TRANSACTION_READ_UNCOMMITTED,
            "READ_COMMITTED", Connection.TRANSACTION_READ_COMMITTED,
            "REPEATABLE_READ", Connection.TRANSACTION_REPEATABLE_READ,
            "SERIALIZABLE", Connection.TRANSACTION_SERIALIZABLE,
            "NONE", Connection.TRANSACTION_NONE);

    private final JdbcOptions options;
    private final Secrets secrets;
    private final @Nullable DataSource source;
    private final LogicalPlan rows;
    private final Schema columns;
    private final IfExists ifExists;
    private final String table;
    private final int isolation;

    /** Without a source, the option {@code url} names the database. */
    public JdbcWriter(
            Map<String, String> given,
            @Nullable DataSource source,
            LogicalPlan rows,
            Schema columns,
            IfExists ifExists) {
        this.options = new JdbcOptions(given);
        this.secrets = new Secrets(given);
        this.source = source;
        this.rows = rows;
        this.columns = columns;
        this.ifExists = ifExists;
        if (source == null) {
            options.checkUrl("Writing to");
        }
        table = Objects.requireNonNullElse(options.get("dbtable"), "").strip();
        if (table.isEmpty() || options.get("query") != null) {
            throw new SinterException("22023", "Writing to JDBC needs the option dbtable, and takes no query");
        }
        Integer level = ISOLATION.get(Objects.requireNonNullElse(options.get("isolationLevel"), "NONE")
                .toUpperCase(Locale.ROOT));
        if (level == null) {
            throw new SinterException(
                    "22023", "The option isolationLevel must be one of " + new TreeSet<>(ISOLATION.keySet()));
        }
        isolation = level;
        if (columns.size() == 0) {
            throw new SinterException("42601", "A table needs at least one column");
        }
        columns.fields().forEach(field -> columns.indexOf(field.name()));
    }

    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        cancellation.check();
        Transaction.refuseIfOpen(cancellation, "A write to another database");
        try (Connection connection = options.connect(source)) {
            new Attempt(connection, session, cancellation).write();
        } catch (SinterException e) {
            throw e;
        } catch (SQLException | RuntimeException e) {
            cancellation.check();
            throw failure(e);
        }
        return LocalRelation.empty(List.of());
    }

    private SinterException failure(Exception cause) {
        return secrets.failure("Cannot write to JDBC", cause);
    }

    /** As a resource, its own failure does not hide the write's. */
    private interface Ending extends AutoCloseable {
        @Override
        void close() throws SQLException;
    }

    private final class Attempt {
        private final Connection connection;
        private final Environment session;
        private final Cancellation cancellation;
        private final TargetDialect dialect;
        private final String quote;
        private boolean transactional;
        private boolean undoesDdl;

        /** A table that this write has made, and must drop if it fails. */
        private @Nullable String leftover;

        private int pendingRows;
        private long pendingBytes;

        Attempt(Connection connection, Environment session, Cancellation cancellation) throws SQLException {
            this.connection = connection;
            this.session = session;
            this.cancellation = cancellation;
            DatabaseMetaData database = connection.getMetaData();
            dialect = TargetDialect.of(connection);
            transactional = database.supportsTransactions();
            // DuckDB's driver does not tell.
            undoesDdl = dialect == TargetDialect.DUCKDB
                    || (transactional
                            && database.supportsDataDefinitionAndDataManipulationTransactions()
                            && !database.dataDefinitionCausesTransactionCommit());
            quote = database.getIdentifierQuoteString().strip();
        }

        @SuppressWarnings("try")
        void write() throws SQLException {
            boolean autoCommit = connection.getAutoCommit();
            int level = isolation == Connection.TRANSACTION_NONE
                            || !connection.getMetaData().supportsTransactionIsolationLevel(isolation)
                    ? Connection.TRANSACTION_NONE
                    : connection.getTransactionIsolation();
            try (Ending restoring = () -> restore(autoCommit, level)) {
                // On PostgreSQL, asking for a table that is missing would spoil the transaction.
                connection.setAutoCommit(true);
                List<String> existing = existingColumns();
                if (existing != null && ifExists == IfExists.FAIL) {
                    throw new SinterException(
                            "42P07", "The table " + table + " exists; choose the mode append, overwrite or ignore");
                } else if (existing == null || ifExists != IfExists.SKIP) {
                    if (level != Connection.TRANSACTION_NONE) {
                        connection.setTransactionIsolation(isolation);
                    }
                    inTransaction(existing);
                }
            }
        }

        private void restore(boolean autoCommit, int level) throws SQLException {
            connection.setAutoCommit(autoCommit);
            if (level != Connection.TRANSACTION_NONE) {
                connection.setTransactionIsolation(level);
            }
        }

        @SuppressWarnings("try")
        private void inTransaction(@Nullable List<String> existing) throws SQLException {
            for (Field field : columns.fields()) {
                typeOf(field);
            }
            if (dialect == TargetDialect.SINTER && existing != null && !takesTransaction()) {
                transactional = false;
                undoesDdl = false;
            }
            connection.setAutoCommit(!transactional);
            try (Ending ending = this::end) {
                if (dialect == TargetDialect.MYSQL) {
                    execute("SET @sinter_time_zone = @@time_zone, time_zone = '+00:00'");
                }
                change(existing);
                commit();
                leftover = null;
            }
        }

        /** Sinter refuses a write to a table of files in a transaction, even one of no rows. */
        private boolean takesTransaction() throws SQLException {
            connection.setAutoCommit(false);
            try (Statement statement = connection.createStatement()) {
                statement.execute("INSERT INTO " + table + " SELECT * FROM " + table + " LIMIT 0");
                return true;
            } catch (SQLException e) {
                // The write itself reports any other fault.
                return !"25001".equals(e.getSQLState());
            } finally {
                connection.rollback();
            }
        }

        /** Takes back what was not committed, also when the write was stopped. */
        private void end() throws SQLException {
            if (transactional) {
                connection.rollback();
            }
            connection.setAutoCommit(true);
            try (Statement statement = connection.createStatement()) {
                if (leftover != null) {
                    statement.execute("DROP TABLE " + leftover);
                }
                if (dialect == TargetDialect.MYSQL) {
                    statement.execute("SET time_zone = @sinter_time_zone");
                }
            }
        }

        private void change(@Nullable List<String> existing) throws SQLException {
            List<String> own = columns.fields().stream().map(Field::name).toList();
            boolean keepsTable =
                    ifExists != IfExists.REPLACE || (transactional && "true".equalsIgnoreCase(options.get("truncate")));
            if (existing != null && keepsTable) {
                List<String> names = matched(existing);
                if (ifExists == IfExists.REPLACE) {
                    // TRUNCATE would commit on some databases.
                    execute("DELETE FROM " + table);
                }
                insert(table, names);
            } else if (existing == null || undoesDdl) {
                String definition = definition();
                if (existing != null) {
                    execute("DROP TABLE " + table);
                }
                execute("CREATE TABLE " + table + definition);
                leftover = undoesDdl ? null : table;
                insert(table, own);
            } else {
                replaceThroughCopy(own);
            }
        }

        private void replaceThroughCopy(List<String> names) throws SQLException {
            Matcher schema =
                    Pattern.compile("(?:(?:\"[^\"]*\"|`[^`]*`|[^.\"`]+)\\.)*").matcher(table);
            String copy = (schema.lookingAt() ? schema.group() : "") + "sinter_"
                    + UUID.randomUUID().toString().substring(0, 8);
            execute("CREATE TABLE " + copy + definition());
            leftover = copy;
            insert(copy, names);
            commit();
            execute("DROP TABLE " + table);
            leftover = null;
            try {
                execute("CREATE TABLE " + table + definition());
                execute("INSERT INTO " + table + " SELECT * FROM " + copy);
                commit();
            } catch (SQLException | RuntimeException e) {
                throw secrets.failure(
                        "Cannot write to JDBC, where " + table + " was dropped and the new rows are left in " + copy,
                        e);
            }
            execute("DROP TABLE " + copy);
        }

        private void commit() throws SQLException {
            cancellation.check();
            if (transactional) {
                connection.commit();
            }
        }

        /** Null if the table cannot be read. If it exists all the same, creating it fails. */
        private @Nullable List<String> existingColumns() throws SQLException {
            try (Statement statement = connection.createStatement()) {
                List<String> names = new ArrayList<>();
                StatementWatch watch = watch(statement);
                try (ResultSet none = statement.executeQuery("SELECT * FROM " + table + " WHERE 1 = 0")) {
                    for (int i = 1; i <= none.getMetaData().getColumnCount(); i++) {
                        names.add(none.getMetaData().getColumnName(i));
                    }
                    return names;
                } catch (SQLException missing) {
                    cancellation.check();
                    return null;
                } finally {
                    watch.stop();
                }
            }
        }

        /** The table's own spelling of each column's name. */
        private List<String> matched(List<String> existing) {
            Schema target = new Schema(existing.stream()
                    .map(name -> new Field(name, AtomicType.NULL))
                    .toList());
            List<String> names = new ArrayList<>();
            for (Field field : columns.fields()) {
                if (existing.stream().noneMatch(field.name()::equalsIgnoreCase)) {
                    throw new SinterException(
                            "42703",
                            "The table " + table + " has no column " + Names.quote(field.name())
                                    + Names.suggest(field.name(), existing));
                }
                names.add(existing.get(target.indexOf(field.name())));
            }
            return names;
        }

        private String definition() {
            Map<String, Field> chosen = options.chosenColumns(
                    "createTableColumnTypes",
                    columns.fields().stream().map(Field::name).toList());
            StringJoiner text = new StringJoiner(
                    ", ", " (", ") " + Objects.requireNonNullElse(options.get("createTableOptions"), ""));
            for (Field field : columns.fields()) {
                Field declared = chosen.getOrDefault(field.name(), field);
                String type = typeOf(declared);
                text.add(quoted(field.name()) + " "
                        + (field.nullable() && declared.nullable() ? type : type.replace(" NULL", "") + " NOT NULL"));
            }
            return text.toString();
        }

        private String typeOf(Field field) {
            TextLimit limit = field.limit();
            String type = limit != null ? limit.sql() : dialect.typeName(field.type());
            if (type == null) {
                throw SinterException.unsupported("writing the column " + Names.quote(field.name()) + " of type "
                        + field.type().sql() + " to this database");
            }
            return type;
        }

        private String quoted(String name) {
            if (quote.isEmpty() && !name.matches("[A-Za-z_]\\w*")) {
                throw SinterException.unsupported(
                        "the name " + Names.quote(name) + " in a database that quotes no names");
            }
            return quote + name.replace(quote, quote + quote) + quote;
        }

        private void insert(String target, List<String> names) throws SQLException {
            String text = "INSERT INTO " + target
                    + names.stream().map(this::quoted).collect(Collectors.joining(", ", " (", ")")) + " VALUES ("
                    + String.join(", ", Collections.nCopies(names.size(), "?")) + ")";
            try (PreparedStatement statement = connection.prepareStatement(text)) {
                StatementWatch watch = watch(statement);
                try {
                    session.read(rows, batch -> add(batch, statement), cancellation);
                    flush(statement);
                } finally {
                    watch.stop();
                }
            }
        }

        private void add(ColumnarBatch batch, PreparedStatement statement) {
            int most = options.count("batchsize") > 0 ? options.count("batchsize") : DEFAULT_BATCH_ROWS;
            Value holder = new Value();
            try {
                for (int row = 0; row < batch.size; row++) {
                    for (int i = 0; i < columns.size(); i++) {
                        DataType type = columns.field(i).type();
                        dialect.bind(statement, i + 1, JavaValues.of(batch.columns[i].read(row, holder), type), type);
                    }
                    statement.addBatch();
                    pendingBytes += batch.weigh(row, 1);
                    if (++pendingRows >= most || pendingBytes >= BATCH_BYTES) {
                        flush(statement);
                    }
                }
            } catch (SinterException e) {
                throw e;
            } catch (SQLException | RuntimeException e) {
                cancellation.check();
                throw failure(e);
            }
        }

        private void flush(PreparedStatement statement) throws SQLException {
            cancellation.check();
            if (pendingRows > 0) {
                statement.executeBatch();
            }
            pendingRows = 0;
            pendingBytes = 0;
        }

        private void execute(String sql) throws SQLException {
            cancellation.check();
            try (Statement statement = connection.createStatement()) {
                StatementWatch watch = watch(statement);
                try {
                    statement.execute(sql);
                } finally {
                    watch.stop();
                }
            }
        }

        private StatementWatch watch(Statement statement) throws SQLException {
            if (options.count("queryTimeout") > 0) {
                statement.setQueryTimeout(options.count("queryTimeout"));
            }
            return StatementWatch.start(connection, statement, cancellation::check);
        }
    }
}
