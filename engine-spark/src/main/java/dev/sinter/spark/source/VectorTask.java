package dev.sinter.spark.source;

import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.types.Schema;
import org.apache.spark.sql.connector.read.InputPartition;

/** One task's share of a {@link VectorScan}. */
interface VectorTask extends InputPartition {
    /** Runs on an executor. */
    BatchSource open(Schema columns, QueryContext context);
}
