package dev.sinter.connect.translate;

import dev.sinter.Column;
import dev.sinter.DataFrame;
import dev.sinter.SinterException;
import dev.sinter.connect.client.ClientSession;
import dev.sinter.connect.proto.Expression;
import dev.sinter.connect.proto.Relation;
import dev.sinter.context.Cancellation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Translates the relations and expressions of one request, which may refer to each other by plan id. */
public final class Translation {
    private final ClientSession client;
    private final Cancellation cancellation;
    private final Map<Long, DataFrame> byPlanId = new HashMap<>();

    public Translation(ClientSession client, Cancellation cancellation) {
        this.client = client;
        this.cancellation = cancellation;
    }

    public ClientSession client() {
        return client;
    }

    public Cancellation cancellation() {
        return cancellation;
    }

    public DataFrame relation(Relation relation) {
        cancellation.check();
        DataFrame rows = new Relations(this).translate(relation);
        byPlanId.put(relation.getCommon().getPlanId(), rows);
        return rows;
    }

    /** {@code inputs} are the DataFrames that the expression is evaluated over: none, one, or the sides of a join. */
    public Column column(Expression expression, List<DataFrame> inputs) {
        return new Expressions(this, inputs).translate(expression);
    }

    /** The DataFrame that a column or a subquery names by its plan id. */
    DataFrame withPlanId(long planId) {
        DataFrame rows = byPlanId.get(planId);
        if (rows == null) {
            throw new SinterException("42704", "A column belongs to a DataFrame that this query does not read");
        }
        return rows;
    }
}
