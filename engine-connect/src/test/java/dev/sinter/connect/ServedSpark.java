package dev.sinter.connect;

import dev.sinter.Session;
import org.apache.spark.sql.connect.SparkSession;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * One server for all tests of this JVM, and a session of Spark's client for each test.
 *
 * <pre>{@code
 * @RegisterExtension
 * final ServedSpark served = new ServedSpark();
 *
 * served.spark().sql("SELECT 1").collectAsList();
 * }</pre>
 */
public final class ServedSpark implements AfterEachCallback {
    private static final Session SESSION = Session.create();
    private static final ConnectServer SERVER =
            ConnectServer.builder(SESSION).port(0).start();

    private SparkSession spark;

    /** The session that is served. Its tables outlast a test. */
    public static Session session() {
        return SESSION;
    }

    public static String url() {
        return SERVER.url();
    }

    /** This test's client. */
    public SparkSession spark() {
        if (spark == null) {
            spark = SparkSession.builder().remote(url()).create();
        }
        return spark;
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (spark != null) {
            spark.close();
            spark = null;
        }
    }
}
