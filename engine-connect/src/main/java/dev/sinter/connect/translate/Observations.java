package dev.sinter.connect.translate;

import dev.sinter.Column;
import dev.sinter.DataFrame;
import dev.sinter.Internals;
import dev.sinter.Observation;
import dev.sinter.SinterException;
import dev.sinter.connect.client.Reuse.Observed;
import dev.sinter.connect.proto.CollectMetrics;
import dev.sinter.connect.proto.ExecutePlanResponse.ObservedMetrics;
import dev.sinter.connect.proto.Relation;
import dev.sinter.connect.types.ProtoLiterals;
import java.util.Arrays;

/** Aggregates that are computed on a query's way, and sent after its rows. */
final class Observations {
    private Observations() {}

    static DataFrame observe(Translation translation, Relation relation) {
        CollectMetrics step = relation.getCollectMetrics();
        DataFrame input = translation.relation(step.getInput());
        Column[] metrics = translation.columns(step.getMetricsList(), input);
        if (metrics.length == 0) {
            throw new SinterException("42K0E", "observe needs an aggregate, such as count(\"*\")");
        }
        Observation observation = new Observation(step.getName());
        translation.observe(observation, relation.getCommon().getPlanId());
        return input.observe(observation, metrics[0], Arrays.copyOfRange(metrics, 1, metrics.length))
                .toDF();
    }

    /** As in Spark, it has no values if the query did without the observed rows. A client waits for it all the same. */
    static ObservedMetrics message(Observed observed) {
        ObservedMetrics.Builder message = ObservedMetrics.newBuilder()
                .setName(observed.observation().name())
                .setPlanId(observed.planId());
        Internals.values(observed.observation())
                .forEach(value -> message.addKeys(value.getKey()).addValues(ProtoLiterals.write(value.getValue())));
        return message.build();
    }
}
