package dev.sinter.optimizer.cost;

import static dev.sinter.optimizer.Plans.column;
import static dev.sinter.optimizer.Plans.join;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.optimizer.FakeTable;
import dev.sinter.optimizer.RuleFixture;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Scan;

/** A large table of sales, and smaller ones that it refers to. */
abstract class Warehouse extends RuleFixture {
    final FakeTable salesTable = new FakeTable("sales", 1_000_000)
            .key("sale")
            .integers("buyer", 1, 10_000)
            .integers("seller", 1, 100)
            .integers("amount", 1, 1000);
    final Scan sales = salesTable.scan();
    final Scan buyers =
            new FakeTable("buyers", 10_000).key("id").integers("town", 1, 50).scan();
    final Scan sellers =
            new FakeTable("sellers", 100).key("id").integers("rank", 1, 10).scan();
    final Attribute sale = column(sales, "sale");
    final Attribute buyer = column(sales, "buyer");
    final Attribute seller = column(sales, "seller");
    final Attribute amount = column(sales, "amount");
    final Attribute buyerId = column(buyers, "id");
    final Attribute town = column(buyers, "town");
    final Attribute sellerId = column(sellers, "id");
    final Attribute rank = column(sellers, "rank");

    static LogicalPlan inner(LogicalPlan first, LogicalPlan second, Expression... conjuncts) {
        return join(JoinType.INNER, first, second, conjuncts);
    }
}
