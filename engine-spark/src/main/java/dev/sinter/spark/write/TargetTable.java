package dev.sinter.spark.write;

import dev.sinter.SinterException;
import dev.sinter.catalog.Catalog;
import dev.sinter.text.Names;
import java.util.List;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.StagingTableCatalog;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.V1Table;
import org.apache.spark.sql.execution.command.DDLUtils;
import org.apache.spark.sql.execution.datasources.DataSource;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.v2.FileDataSourceV2;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Tells who can overwrite a table without a moment in which its rows are lost. Sinter can if it is made of files, and
 * a connector can if it commits its writes, as Delta Lake and Iceberg do. Spark would empty any other first.
 */
record TargetTable(SparkSession spark, List<String> fullName) {
    TableIdentifier identifier() {
        return new TableIdentifier(fullName.get(2), Option.apply(fullName.get(1)), Option.apply(Catalog.NAME));
    }

    /** Null unless it is a table of Hive's, or one of plain files. */
    @Nullable
    CatalogTable asFiles() {
        if (!isInSessionCatalog() || !(load() instanceof V1Table)) {
            return null;
        }
        CatalogTable table = new StoredTables(spark.sessionState().catalog()).definition(identifier());
        boolean files = table.provider().isDefined()
                && (DDLUtils.isHiveTable(table) || isFileFormat(table.provider().get()));
        return files && table.storage().locationUri().isDefined() ? table : null;
    }

    /** Whether a table of this name and format would be one of files, and would replace no connector's table. */
    boolean canHoldFilesOf(String format) {
        return isInSessionCatalog()
                && (format.equalsIgnoreCase("hive") || isFileFormat(format))
                && (!exists() || load() instanceof V1Table);
    }

    void requireAtomicOverwrite() {
        Table table = load();
        if (table instanceof V1Table stored && stored.v1Table().viewText().isDefined()) {
            throw viewRefusal(Names.quote(fullName));
        }
        if (table instanceof V1Table
                || !(table.capabilities().contains(TableCapability.BATCH_WRITE)
                        || catalog() instanceof StagingTableCatalog)) {
            throw refusal();
        }
    }

    static SinterException viewRefusal(String name) {
        return new SinterException("42809", name + " is a view of Spark's, and cannot be written");
    }

    void requireAtomicReplacement() {
        if (!(catalog() instanceof StagingTableCatalog) && (isInSessionCatalog() || exists())) {
            throw refusal();
        }
    }

    private SinterException refusal() {
        return SinterException.unsupported("overwriting " + Names.quote(fullName)
                + ", whose old rows Spark would delete before it has written the new; append, or write a new table");
    }

    private boolean isInSessionCatalog() {
        return fullName.size() == 3 && fullName.get(0).equalsIgnoreCase(Catalog.NAME);
    }

    private boolean exists() {
        return spark.catalog().tableExists(Names.quote(fullName));
    }

    private Table load() {
        int last = fullName.size() - 1;
        try {
            return ((TableCatalog) catalog())
                    .loadTable(Identifier.of(fullName.subList(1, last).toArray(new String[0]), fullName.get(last)));
        } catch (NoSuchTableException e) {
            throw new SinterException("42P01", "There is no table " + Names.quote(fullName), e);
        }
    }

    private CatalogPlugin catalog() {
        return spark.sessionState().catalogManager().catalog(fullName.get(0));
    }

    private boolean isFileFormat(String provider) {
        Class<?> source =
                DataSource.lookupDataSource(provider, spark.sessionState().conf());
        return FileFormat.class.isAssignableFrom(source) || FileDataSourceV2.class.isAssignableFrom(source);
    }
}
