package dev.sinter.spark.catalog;

import dev.sinter.SinterException;
import dev.sinter.catalog.Catalog;
import dev.sinter.context.Settings;
import dev.sinter.query.QueryContext;
import dev.sinter.spark.commit.Recovery;
import dev.sinter.spark.convert.SparkTypes;
import dev.sinter.spark.query.SparkErrors;
import dev.sinter.table.Table;
import dev.sinter.table.TableSource;
import dev.sinter.text.Names;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** A table or view of Spark's, with the columns that it had when a query named it. Each run looks it up again. */
record SparkTable(SparkSession application, List<String> fullName, Schema schema) implements Table {
    static SparkTable open(SparkSession application, List<String> fullName) {
        return new SparkTable(application, fullName, schemaOf(fullName, read(application, fullName)));
    }

    /** Never the files of an overwrite that is half done. */
    private static Dataset<Row> read(SparkSession application, List<String> fullName) {
        if (fullName.size() == 3 && fullName.get(0).equalsIgnoreCase(Catalog.NAME)) {
            SessionCatalog catalog = application.sessionState().catalog();
            TableIdentifier name = new TableIdentifier(fullName.get(2), Option.apply(fullName.get(1)));
            if (SparkErrors.guard(
                    application,
                    () -> catalog.tableExists(name)
                            && Recovery.settle(application, catalog.getTableRawMetadata(name)))) {
                application.catalog().refreshTable(Names.quote(fullName));
            }
        }
        return application.table(Names.quote(fullName));
    }

    static void checkAccess(List<String> fullName, Settings reader) {
        if (reader.restrictions().folders() != null) {
            throw new SinterException(
                    "42501",
                    "File access is restricted, so " + Names.quote(fullName) + " of Spark's catalog cannot be read");
        }
    }

    /** The rows as the application's session would read them now. */
    Dataset<Row> rows() {
        Dataset<Row> rows = read(application, fullName);
        if (!schemaOf(fullName, rows).equals(schema)) {
            throw new SinterException(
                    "51024",
                    "The table " + Names.quote(fullName) + " now has other columns; make the DataFrame or view again");
        }
        return rows;
    }

    /** Every column takes NULLs, since Spark does not hold its tables to NOT NULL. */
    private static Schema schemaOf(List<String> fullName, Dataset<Row> rows) {
        List<Field> fields = new ArrayList<>();
        for (StructField column : rows.queryExecution().analyzed().schema().fields()) {
            try {
                Field field = SparkTypes.toSchema(new StructType().add(column)).field(0);
                fields.add(new Field(field.name(), field.type(), true, field.limit()));
            } catch (SinterException e) {
                throw new SinterException(
                                e.sqlState(),
                                e.reason() + ", in the column " + Names.quote(column.name()) + " of "
                                        + Names.quote(fullName)
                                        + "; read a view of Spark's that leaves it out or casts it")
                        .namedAs(e);
            }
        }
        return new Schema(fields);
    }

    @Override
    public void checkAccess(Settings reader) {
        checkAccess(fullName, reader);
    }

    @Override
    public List<String> partitionColumns() {
        return SparkErrors.guard(application, () -> {
            List<String> names = new ArrayList<>();
            for (var column :
                    application.catalog().listColumns(Names.quote(fullName)).collectAsList()) {
                if (column.isPartition()) {
                    names.add(column.name());
                }
            }
            return names;
        });
    }

    @Override
    public boolean isReadableHere() {
        return false;
    }

    @Override
    public List<String> externalName() {
        return fullName;
    }

    /** Makes Spark forget what it knows of the table's files. */
    @Override
    public Table refreshed(QueryContext context) {
        checkAccess(context.settings());
        return SparkErrors.guard(application, () -> {
            application.catalog().refreshTable(Names.quote(fullName));
            return this;
        });
    }

    @Override
    public TableSource snapshot() {
        throw SinterException.unsupported("reading " + Names.quote(fullName) + " outside the SparkSession that has it");
    }
}
