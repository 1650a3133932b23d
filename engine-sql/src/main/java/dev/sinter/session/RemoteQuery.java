package dev.sinter.session;

import dev.sinter.execution.ResultCursor;
import dev.sinter.execution.meter.QueryMeter;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.query.QueryContext;
import java.util.Map;
import java.util.function.Function;

/**
 * One query on its way to a {@link RemoteEngine}.
 *
 * @param plan analyzed and not optimized; the caches that it reads stand in it as tables
 * @param tuning what the session was given for Spark's keys that have no setting here
 * @param local runs any analyzed plan in this process as a part of the same query, to get rows that must be shipped
 */
public record RemoteQuery(
        LogicalPlan plan,
        QueryContext context,
        Map<String, String> tuning,
        QueryMeter meter,
        Function<LogicalPlan, ResultCursor> local) {}
