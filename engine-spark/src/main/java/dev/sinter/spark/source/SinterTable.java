package dev.sinter.spark.source;

import dev.sinter.spark.convert.SparkTypes;
import dev.sinter.types.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.internal.connector.SupportsPushDownCatalystFilters;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Rows that Sinter supplies, as a table of Spark's. Spark's optimizer tells it which columns and rows are needed. */
final class SinterTable implements SupportsRead {
    private final String name;
    private final StructType schema;
    private final Scans scans;

    /** Plans the reading of some columns. It may leave out rows that fail a condition, which Spark tests again. */
    interface Scans {
        Scan of(List<Integer> ordinals, List<Expression> conditions);
    }

    /** The columns' names must differ. */
    SinterTable(String name, Schema columns, Scans scans) {
        this.name = name;
        this.schema = SparkTypes.toSpark(columns.fields());
        this.scans = scans;
    }

    DataSourceV2Relation relation() {
        return DataSourceV2Relation.create(this, Option.empty(), Option.empty());
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    @SuppressWarnings("deprecation")
    public StructType schema() {
        return schema;
    }

    @Override
    public Set<TableCapability> capabilities() {
        return Set.of(TableCapability.BATCH_READ);
    }

    @Override
    public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
        return new Builder();
    }

    private final class Builder implements SupportsPushDownRequiredColumns, SupportsPushDownCatalystFilters {
        private StructType needed = schema;
        private final List<Expression> conditions = new ArrayList<>();

        @Override
        public void pruneColumns(StructType required) {
            needed = required;
        }

        @Override
        public Seq<Expression> pushFilters(Seq<Expression> filters) {
            conditions.addAll(CollectionConverters.asJava(filters));
            conditions.removeIf(condition -> !condition.deterministic());
            return filters;
        }

        @Override
        public Predicate[] pushedFilters() {
            return new Predicate[0];
        }

        @Override
        public Scan build() {
            List<Integer> ordinals = new ArrayList<>();
            for (String column : needed.fieldNames()) {
                ordinals.add(schema.fieldIndex(column));
            }
            return scans.of(ordinals, conditions);
        }
    }
}
