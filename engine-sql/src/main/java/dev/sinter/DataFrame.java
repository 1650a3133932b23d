package dev.sinter;

import dev.sinter.plan.LogicalPlan;

/** A {@link Dataset} of {@link Row}s. It adds nothing but that each step gives a DataFrame again. */
public final class DataFrame extends Dataset<Row> {
    DataFrame(Session session, LogicalPlan analyzed, Lineage lineage) {
        super(session, analyzed, lineage, RowEncoder.INSTANCE);
    }

    @Override
    public DataFrame as(String name) {
        return super.as(name).toDF();
    }

    @Override
    public DataFrame alias(String name) {
        return super.alias(name).toDF();
    }

    @Override
    public DataFrame filter(Column condition) {
        return super.filter(condition).toDF();
    }

    @Override
    public DataFrame filter(FilterFunction<Row> function) {
        return super.filter(function).toDF();
    }

    @Override
    public DataFrame filter(String condition) {
        return super.filter(condition).toDF();
    }

    @Override
    public DataFrame where(Column condition) {
        return super.where(condition).toDF();
    }

    @Override
    public DataFrame where(String condition) {
        return super.where(condition).toDF();
    }

    @Override
    public DataFrame orderBy(Column... keys) {
        return super.orderBy(keys).toDF();
    }

    @Override
    public DataFrame orderBy(String first, String... rest) {
        return super.orderBy(first, rest).toDF();
    }

    @Override
    public DataFrame sort(Column... keys) {
        return super.sort(keys).toDF();
    }

    @Override
    public DataFrame sort(String first, String... rest) {
        return super.sort(first, rest).toDF();
    }

    @Override
    public DataFrame limit(int rows) {
        return super.limit(rows).toDF();
    }

    @Override
    public DataFrame hint(String name, Object... parameters) {
        return super.hint(name, parameters).toDF();
    }

    @Override
    public DataFrame distinct() {
        return super.distinct().toDF();
    }

    @Override
    public DataFrame union(Dataset<Row> other) {
        return super.union(other).toDF();
    }
}
