package dev.sinter.spark.source;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import scala.PartialFunction;
import scala.jdk.javaapi.CollectionConverters;

/** The rule by which Spark's own Parquet tables, and URIs that only it knows, are read by {@link CheckedParquet} too. */
public final class UseCheckedParquet extends Rule<LogicalPlan> {
    private UseCheckedParquet() {}

    public static void installIn(SparkSession privateSession) {
        List<Rule<LogicalPlan>> rules = List.of(new UseCheckedParquet());
        privateSession
                .experimental()
                .extraOptimizations_$eq(CollectionConverters.asScala(rules).toSeq());
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return plan.transformUp(PartialFunction.fromFunction(UseCheckedParquet::checked));
    }

    private static LogicalPlan checked(LogicalPlan node) {
        if (!(node instanceof LogicalRelation leaf
                && leaf.relation() instanceof HadoopFsRelation files
                && files.fileFormat().getClass() == ParquetFileFormat.class)) {
            return node;
        }
        Map<String, String> options = new HashMap<>(CollectionConverters.asJava(files.options()));
        // All Parquet formats are equal, and Spark keeps a node in place of an equal one.
        options.put("sinter.checked", "true");
        HadoopFsRelation checked = files.copy(
                files.location(),
                files.partitionSchema(),
                files.dataSchema(),
                files.bucketSpec(),
                new CheckedParquet(false),
                scala.collection.immutable.Map.from(CollectionConverters.asScala(options)),
                files.sparkSession());
        return leaf.copy(checked, leaf.output(), leaf.catalogTable(), leaf.isStreaming(), leaf.stream());
    }
}
