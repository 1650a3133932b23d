package dev.sinter.files.json;

import dev.sinter.serde.json.InferredType;
import dev.sinter.types.Schema;

/** What a survey's findings come to: the columns, and how to read their dates. */
record JsonColumns(Schema schema, DateOrders orders) {
    /** It uses the findings up. */
    static JsonColumns of(InferredType findings, JsonOptions options) {
        DateOrders orders = DateOrders.of(findings);
        findings.keepUnclearDatesAsText(orders.table());
        return new JsonColumns(new Schema(findings.fields(options.inference)), orders);
    }
}
