"""What a local Spark 3.5 has, and its Spark Connect client has not yet."""
import functools
import string
import types
import uuid
import weakref

import numpy
import pyspark.sql
from google.protobuf.empty_pb2 import Empty
from google.protobuf.unknown_fields import UnknownFieldSet
from pyspark.sql.connect import functions, plan, proto
from pyspark.sql.connect.catalog import Catalog
from pyspark.sql.connect.client import SparkConnectClient
from pyspark.sql.connect.column import Column
from pyspark.sql.connect.conf import RuntimeConf
from pyspark.sql.connect.dataframe import DataFrame
from pyspark.sql.connect.expressions import ColumnReference, LiteralExpression
from pyspark.sql.connect.window import WindowSpec

from sinter_frames import around, field
from sinter_sessions import pose_as

# The numbers of fields that the protocol gained with Spark 4.
CHECKPOINT, CHECKPOINT_RESULT, MERGE, MERGE_ACTION, METRIC_NAMES = 14, 19, 16, 19, 3
CLAUSES = {"whenMatched": 4, "whenNotMatched": 5, "whenNotMatchedBySource": 6}
ACTIONS = {"delete": 1, "insert": 2, "insertAll": 3, "update": 4, "updateAll": 5}


def adapt(session):
    for remote in DataFrame, Column, WindowSpec:
        pose_as(getattr(pyspark.sql, remote.__name__), remote)
    for name in "count", "cov", "corr":
        around(DataFrame, name, without_numpy)
    for name in "databaseExists", "tableExists", "functionExists", "isCached", "dropTempView", "dropGlobalTempView":
        around(Catalog, name, without_numpy)
    for name in "createTable", "createExternalTable":
        around(Catalog, name, create_once)
    around(session, "createDataFrame", create_rows)
    around(session, "sql", formatted_sql)
    fill_observations()
    RuntimeConf.getAll = property(all_settings)
    DataFrame.checkpoint = DataFrame.localCheckpoint = checkpoint
    DataFrame.foreachPartition = for_each_partition
    DataFrame.foreach = for_each
    DataFrame.mergeInto = lambda self, table, condition: Merge(self, table, condition)


def without_numpy(call, *arguments, **keywords):
    value = call(*arguments, **keywords)
    return value.item() if isinstance(value, numpy.generic) else value


def create_once(call, catalog, tableName, *arguments, **keywords):
    """The client's own result would make the table again at each action."""
    call(catalog, tableName, *arguments, **keywords)
    return catalog._sparkSession.table(tableName)


def create_rows(call, spark, data, schema=None, samplingRatio=None, verifySchema=True):
    return call(spark, data, schema)


def formatted_sql(call, spark, sqlQuery, args=None, **values):
    views = {}

    class Formatter(string.Formatter):
        def format_field(self, value, format_spec):
            if isinstance(value, DataFrame):
                if id(value) not in views:
                    views[id(value)] = "_" + uuid.uuid4().hex
                    value.createTempView(views[id(value)])
                return views[id(value)]
            if isinstance(value, Column):
                if not isinstance(value._expr, ColumnReference):
                    raise ValueError(f"{value} should be a plain column, such as df.name")
                return value._expr._unparsed_identifier
            if isinstance(value, str):
                return "'" + value.replace("\\", "\\\\").replace("'", "\\'") + "'"
            return format(value, format_spec)

    try:
        return call(spark, Formatter().format(sqlQuery, **values) if values else sqlQuery, args)
    finally:
        for view in views.values():
            spark.catalog.dropTempView(view)


def fill_observations():
    waiting = weakref.WeakValueDictionary()

    def observe(call, rows, observation, *exprs):
        if not isinstance(observation, pyspark.sql.Observation):
            return call(rows, observation, *exprs)
        name = str(uuid.uuid4())
        waiting[name] = observation
        return call(rows, name, *exprs)

    def receive(call, client, metrics):
        for each in metrics:
            observation = waiting.pop(each.name, None)
            if observation is not None:
                names = [name.decode() for name in later_fields(each, METRIC_NAMES)]
                observation._metrics = dict(zip(names, map(LiteralExpression._to_value, each.values)))
        return call(client, metrics)

    def get(observation):
        if "_metrics" not in vars(observation):
            raise RuntimeError("An observation has values only after an action on its DataFrame")
        return observation._metrics

    around(DataFrame, "observe", observe)
    around(SparkConnectClient, "_build_observed_metrics", receive)
    pyspark.sql.Observation.get = property(get)


def all_settings(conf):
    return dict(conf._client.config(proto.ConfigRequest.Operation(get_all=proto.ConfigRequest.GetAll())).pairs)


def checkpoint(rows, eager=True):
    client = rows.sparkSession.client
    request = client._execute_plan_request_with_metadata()
    request.plan.command.MergeFromString(field(CHECKPOINT, field(1, rows._plan.plan(client))))
    try:
        responses = list(client._stub.ExecutePlan(request, metadata=client._builder.metadata()))
    except Exception as failure:
        client._handle_error(failure)
    (result,) = [data for response in responses for data in later_fields(response, CHECKPOINT_RESULT)]
    kept = proto.CachedRemoteRelation.FromString(later_fields(Empty.FromString(result), 1)[0])
    return DataFrame.withPlan(plan.CachedRemoteRelation(kept.relation_id), rows.sparkSession)


def later_fields(message, number):
    return [each.data for each in UnknownFieldSet(message) if each.field_number == number]


def for_each(rows, f):
    def consume(partition):
        for row in partition:
            f(row)

    rows.foreachPartition(consume)


def for_each_partition(rows, f):
    schema = rows.schema

    def consume(batches):
        import pyarrow
        from pyspark.sql.connect.conversion import ArrowTableToRowsConversion

        tables = (pyarrow.Table.from_batches([batch]) for batch in batches)
        f(row for table in tables for row in ArrowTableToRowsConversion.convert(table, schema))
        return iter(())

    rows.mapInArrow(consume, "nothing int").collect()


class Merge:
    """Spark 4's writer of a merge, which DeltaTable uses."""

    def __init__(self, source, table, condition):
        self._client = source.sparkSession.client
        self._message = field(1, table.encode()) + field(2, source._plan.plan(self._client)) + self._column(3, condition)

    def _column(self, number, column):
        return b"" if column is None else field(number, column.to_plan(self._client))

    def __getattr__(self, clause):
        if clause not in CLAUSES:
            raise AttributeError(clause)

        def actions(condition=None):
            return types.SimpleNamespace(**{each: functools.partial(self._add, clause, condition, each) for each in ACTIONS})

        return actions

    def _add(self, clause, condition, action, assignments=None):
        message = field(1, ACTIONS[action]) + self._column(2, condition)
        for name, value in (assignments or {}).items():
            message += field(3, self._column(1, functions.expr(name)) + self._column(2, value))
        self._message += field(CLAUSES[clause], field(MERGE_ACTION, message))
        return self

    def withSchemaEvolution(self):
        self._message += field(7, 1)
        return self

    def merge(self):
        self._client.execute_command(proto.Command.FromString(field(MERGE, self._message)))
