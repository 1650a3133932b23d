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
    public DataFrame offset(int rows) {
        return super.offset(rows).toDF();
    }

    @Override
    public DataFrame dropDuplicates() {
        return super.dropDuplicates().toDF();
    }

    @Override
    public DataFrame dropDuplicates(String[] columns) {
        return super.dropDuplicates(columns).toDF();
    }

    @Override
    public DataFrame dropDuplicates(String first, String... rest) {
        return super.dropDuplicates(first, rest).toDF();
    }

    @Override
    public DataFrame union(Dataset<Row> other) {
        return super.union(other).toDF();
    }

    @Override
    public DataFrame unionAll(Dataset<Row> other) {
        return super.unionAll(other).toDF();
    }

    @Override
    public DataFrame unionByName(Dataset<Row> other) {
        return super.unionByName(other).toDF();
    }

    @Override
    public DataFrame unionByName(Dataset<Row> other, boolean allowMissingColumns) {
        return super.unionByName(other, allowMissingColumns).toDF();
    }

    @Override
    public DataFrame intersect(Dataset<Row> other) {
        return super.intersect(other).toDF();
    }

    @Override
    public DataFrame intersectAll(Dataset<Row> other) {
        return super.intersectAll(other).toDF();
    }

    @Override
    public DataFrame except(Dataset<Row> other) {
        return super.except(other).toDF();
    }

    @Override
    public DataFrame exceptAll(Dataset<Row> other) {
        return super.exceptAll(other).toDF();
    }

    @Override
    public DataFrame sample(double fraction) {
        return super.sample(fraction).toDF();
    }

    @Override
    public DataFrame sample(double fraction, long seed) {
        return super.sample(fraction, seed).toDF();
    }

    @Override
    public DataFrame sample(boolean withReplacement, double fraction) {
        return super.sample(withReplacement, fraction).toDF();
    }

    @Override
    public DataFrame sample(boolean withReplacement, double fraction, long seed) {
        return super.sample(withReplacement, fraction, seed).toDF();
    }

    @Override
    public DataFrame repartition(int partitions) {
        return super.repartition(partitions).toDF();
    }

    @Override
    public DataFrame repartition(Column... keys) {
        return super.repartition(keys).toDF();
    }

    @Override
    public DataFrame repartition(int partitions, Column... keys) {
        return super.repartition(partitions, keys).toDF();
    }

    @Override
    public DataFrame coalesce(int partitions) {
        return super.coalesce(partitions).toDF();
    }

    @Override
    public DataFrame sortWithinPartitions(Column... keys) {
        return super.sortWithinPartitions(keys).toDF();
    }

    @Override
    public DataFrame sortWithinPartitions(String first, String... rest) {
        return super.sortWithinPartitions(first, rest).toDF();
    }

    @Override
    public DataFrame cache() {
        return super.cache().toDF();
    }

    @Override
    public DataFrame persist() {
        return super.persist().toDF();
    }

    @Override
    public DataFrame persist(StorageLevel level) {
        return super.persist(level).toDF();
    }

    @Override
    public DataFrame unpersist() {
        return super.unpersist().toDF();
    }

    @Override
    public DataFrame unpersist(boolean blocking) {
        return super.unpersist(blocking).toDF();
    }

    @Override
    public DataFrame checkpoint() {
        return super.checkpoint().toDF();
    }

    @Override
    public DataFrame checkpoint(boolean eager) {
        return super.checkpoint(eager).toDF();
    }

    @Override
    public DataFrame localCheckpoint() {
        return super.localCheckpoint().toDF();
    }

    @Override
    public DataFrame localCheckpoint(boolean eager) {
        return super.localCheckpoint(eager).toDF();
    }

    @Override
    public DataFrame localCheckpoint(boolean eager, StorageLevel level) {
        return super.localCheckpoint(eager, level).toDF();
    }

    @Override
    public DataFrame repartitionByRange(Column... keys) {
        return super.repartitionByRange(keys).toDF();
    }

    @Override
    public DataFrame repartitionByRange(int partitions, Column... keys) {
        return super.repartitionByRange(partitions, keys).toDF();
    }

    @Override
    public DataFrame observe(Observation observation, Column first, Column... rest) {
        return super.observe(observation, first, rest).toDF();
    }
}
