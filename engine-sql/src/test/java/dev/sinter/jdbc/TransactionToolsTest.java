package dev.sinter.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.sinter.Session;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jdbi.v3.core.transaction.SerializableTransactionRunner;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/** Spring's transactions and JDBI's batches, over a HikariCP pool. */
@ParameterizedClass
@EnumSource(Place.class)
class TransactionToolsTest {
    @Parameter
    Place place;

    private Path folder;
    private Session session;
    private HikariDataSource pool;
    private JdbcTemplate jdbc;

    @BeforeEach
    void connect(@TempDir Path temporary) {
        folder = temporary;
        open();
        jdbc.execute("CREATE TABLE accounts (id INT PRIMARY KEY, balance BIGINT NOT NULL)");
        jdbc.update("INSERT INTO accounts VALUES (1, 100), (2, 100)");
    }

    private void open() {
        session = place.open(folder);
        pool = place.pool(session, folder);
        jdbc = new JdbcTemplate(pool);
    }

    @AfterEach
    void close() {
        pool.close();
        session.close();
    }

    /** From a folder, as the next process would find them. */
    private List<Long> balances() {
        if (place != Place.MEMORY) {
            close();
            open();
        }
        return jdbc.queryForList("SELECT balance FROM accounts ORDER BY id", Long.class);
    }

    private void add(int id, int amount) {
        assertThat(jdbc.update("UPDATE accounts SET balance = balance + ? WHERE id = ?", amount, id))
                .isOne();
    }

    private TransactionTemplate template(int propagation) {
        TransactionTemplate template = new TransactionTemplate(new DataSourceTransactionManager(pool));
        template.setPropagationBehavior(propagation);
        return template;
    }

    @Test
    void springCommitsOrRollsBack() {
        TransactionTemplate required = template(TransactionDefinition.PROPAGATION_REQUIRED);
        required.executeWithoutResult(status -> {
            add(1, -10);
            add(2, 10);
        });
        assertThatThrownBy(() -> required.executeWithoutResult(status -> {
                    add(1, -50);
                    jdbc.update("INSERT INTO accounts VALUES (2, 50)");
                }))
                .isInstanceOf(DuplicateKeyException.class);
        required.setReadOnly(true);
        required.setIsolationLevel(TransactionDefinition.ISOLATION_SERIALIZABLE);
        assertThatThrownBy(() -> required.executeWithoutResult(status -> add(1, 1)))
                .hasMessageContaining("read-only");
        assertThat(balances()).containsExactly(90L, 110L);
    }

    @Test
    void springNestsTransactions() {
        template(TransactionDefinition.PROPAGATION_REQUIRED).executeWithoutResult(outer -> {
            add(1, 1);
            template(TransactionDefinition.PROPAGATION_NESTED).executeWithoutResult(inner -> {
                add(1, 1000);
                inner.setRollbackOnly();
            });
            template(TransactionDefinition.PROPAGATION_NESTED).executeWithoutResult(inner -> add(1, 2));
            template(TransactionDefinition.PROPAGATION_REQUIRES_NEW).executeWithoutResult(apart -> add(2, 4));
        });
        assertThat(balances()).containsExactly(103L, 104L);
    }

    @Test
    void springNamesAConflict() {
        TransactionTemplate translating = new TransactionTemplate(new JdbcTransactionManager(pool));
        assertThatThrownBy(() -> translating.executeWithoutResult(status -> {
                    add(1, 1);
                    template(TransactionDefinition.PROPAGATION_REQUIRES_NEW).executeWithoutResult(apart -> add(1, 2));
                }))
                .isInstanceOf(ConcurrencyFailureException.class);
        assertThat(balances()).containsExactly(102L, 100L);
    }

    @Test
    void jdbiRunsBatchesInTransactions() {
        Jdbi jdbi = Jdbi.create(pool);
        jdbi.useHandle(handle -> {
            PreparedBatch inserts = handle.prepareBatch("INSERT INTO accounts VALUES (:id, :balance)");
            IntStream.range(3, 1003)
                    .forEach(id -> inserts.bind("id", id).bind("balance", 1).add());
            assertThat(inserts.execute()).hasSize(1000).containsOnly(1);
        });
        jdbi.useTransaction(handle -> {
            PreparedBatch updates = handle.prepareBatch("UPDATE accounts SET balance = ? WHERE id = ?");
            assertThat(updates.add(5, 3).add(6, 4).add(7, -1).execute()).containsExactly(1, 1, 0);
            handle.savepoint("kept");
            handle.execute("DELETE FROM accounts");
            handle.rollbackToSavepoint("kept");
            assertThat(handle.createBatch()
                            .add("DELETE FROM accounts WHERE id > 5")
                            .add("INSERT INTO accounts VALUES (6, 8)")
                            .execute())
                    .containsExactly(997, 1);
        });
        assertThat(balances()).containsExactly(100L, 100L, 5L, 6L, 1L, 8L);
    }

    @Test
    void jdbiRepeatsTransactionsThatConflict() {
        Jdbi jdbi = Jdbi.create(pool).setTransactionHandler(new SerializableTransactionRunner());
        jdbi.getConfig(SerializableTransactionRunner.Configuration.class).setMaxRetries(10_000);
        Runnable transfers = () -> {
            for (int i = 0; i < 20; i++) {
                jdbi.useTransaction(handle -> {
                    long balance = handle.select("SELECT balance FROM accounts WHERE id = 1")
                            .mapTo(long.class)
                            .one();
                    handle.execute("UPDATE accounts SET balance = ? WHERE id = 1", balance - 1);
                    handle.execute("UPDATE accounts SET balance = balance + 1 WHERE id = 2");
                });
            }
        };
        ExecutorService threads = Executors.newFixedThreadPool(4);
        try {
            CompletableFuture.allOf(IntStream.range(0, 4)
                            .mapToObj(thread -> CompletableFuture.runAsync(transfers, threads))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        } finally {
            threads.shutdown();
        }
        assertThat(balances()).containsExactly(20L, 180L);
    }
}
