"""Where a DataFrame of Spark Connect would act otherwise than a local Spark's."""
import functools
import os
import pickle
import re
import weakref

from pyspark import cloudpickle
from pyspark.errors import AnalysisException, PySparkException
from pyspark.sql.connect import expressions, functions, plan, proto
from pyspark.sql.connect.catalog import Catalog
from pyspark.sql.connect.dataframe import DataFrame
from pyspark.sql.connect.readwriter import DataFrameReader
from pyspark.sql.connect.udf import UDFRegistration
from pyspark.version import __version__

IS_SPARK_3 = __version__.startswith("3.")
SQL_INPUT = 6
CHANGES_VIEW = re.compile(r"\b(create|replace|drop|alter)\s+(?:global\s+)?(?:temp(?:orary)?\s+)?view\b", re.IGNORECASE)

# A local Spark's JVM stays in the folder where the first session was started.
first_folder = functools.cache(os.getcwd)


def adapt(session):
    keep_meaning_of_names(session)
    find_files_as_local()
    DataFrame.toJSON = lambda self, use_unicode=True: JsonTexts(self)
    around(DataFrame, "withColumns", lambda call, rows, *maps, **named: rows if maps == ({},) else call(rows, *maps, **named))
    around(DataFrame, "fillna", lambda call, rows, value, subset=None: rows if value == {} else call(rows, value, subset))
    around(DataFrame, "__getitem__", checked_column)
    around(expressions.PythonUDF, "__init__", pickle_at_once)


def around(cls, name, change):
    """Replaces a method by `change`, which gets the method and then its arguments."""
    method = getattr(cls, name)
    setattr(cls, name, functools.wraps(method)(lambda *arguments, **keywords: change(method, *arguments, **keywords)))


def checked_column(call, rows, item):
    """Programs find out whether there is a column by catching the failure of df["name"]."""
    if isinstance(item, str):
        try:
            is_plain = item in rows.columns
        except AnalysisException:
            # A subquery's columns cannot be known without its outer query.
            return call(rows, item)
        if not is_plain:
            rows.select(item).schema
    return call(rows, item)


class Pickled:
    def __init__(self, function):
        self._bytes = cloudpickle.dumps(function)

    def __reduce__(self):
        return pickle.loads, (self._bytes,)


def pickle_at_once(call, udf, *arguments, **keywords):
    """At an action, the functions that a loop has made would all see the last value of its variable."""
    call(udf, *arguments, **keywords)
    udf._func = Pickled(udf._func)


def keep_meaning_of_names(session):
    """A local DataFrame keeps the view that it was made from, where Spark Connect looks the name up at each action.

    So after `df = spark.sql("SELECT n + 1 AS n FROM t"); df.createOrReplaceTempView("t")`, df would add 2. Before a view
    or a function changes, the server is therefore asked to keep each step that has used names and is still alive.
    """
    steps = weakref.WeakKeyDictionary()
    have_sql_views = weakref.WeakSet()

    def note(rows):
        steps.setdefault(rows.sparkSession, weakref.WeakSet()).add(rows._plan)
        return rows

    def keep_all(spark, name=""):
        # A view that SQL has made is a text, which may use the name in turn.
        word = "" if spark in have_sql_views else re.search(r"\w*", name.strip("`"))[0].lower()
        for step in list(steps.get(spark, ())):
            if word in step.plan(spark.client).SerializeToString().decode(errors="ignore").lower():
                steps[spark].discard(step)
                keep(spark, step)

    def sql(call, spark, sqlQuery, *arguments, **keywords):
        change = CHANGES_VIEW.search(sqlQuery)
        if change and change[1].lower() != "create":
            keep_all(spark)
        if change and change[1].lower() != "drop":
            have_sql_views.add(spark)
        rows = call(spark, sqlQuery, *arguments, **keywords)
        return rows if rows._plan.plan(spark.client).HasField("local_relation") else note(rows)

    def replace(prefix, call, rows, name):
        if steps.get(rows.sparkSession) and rows.sparkSession.catalog.tableExists(prefix + name):
            keep_all(rows.sparkSession, name)
        return call(rows, name)

    def drop(call, catalog, viewName):
        keep_all(catalog._sparkSession, viewName)
        return call(catalog, viewName)

    def register(call, registry, name, *arguments, **keywords):
        keep_all(registry.sparkSession, name)
        return call(registry, name, *arguments, **keywords)

    around(session, "sql", sql)
    around(UDFRegistration, "register", register)
    around(DataFrameReader, "table", lambda call, reader, tableName: note(call(reader, tableName)))
    around(DataFrame, "createOrReplaceTempView", functools.partial(replace, ""))
    around(DataFrame, "createOrReplaceGlobalTempView", functools.partial(replace, "global_temp."))
    around(Catalog, "dropTempView", drop)
    around(Catalog, "dropGlobalTempView", drop)


def keep(spark, step):
    hinted = proto.Relation(hint=proto.Hint(name="sinter_keep", input=step.plan(spark.client)))
    command = proto.Command(sql_command=proto.SqlCommand.FromString(field(SQL_INPUT, hinted)))
    try:
        kept = spark.client.execute_command(command)[1]["sql_command_result"]
    except PySparkException:
        # Its table has gone, which the step will report if it is ever used.
        return
    kept.common.plan_id = step._plan_id
    step.plan = lambda client: kept
    if not IS_SPARK_3:
        # This frees the server's copy when it is collected.
        step.kept = plan.CachedRemoteRelation(kept.cached_remote_relation.relation_id, spark)


def field(number, value):
    """A number, bytes or a message as a field of protobuf, which a client sends on even if its protocol is too old for it."""
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    data = value if isinstance(value, bytes) else value.SerializeToString()
    return varint(number << 3 | 2) + varint(len(data)) + data


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def absolute(path):
    return os.path.join(first_folder(), path) if path and not re.match(r"[a-zA-Z][\w+.-]*:", path) else path


def find_files_as_local():
    """Paths start at the program's folder and not at the server's, and a missing file or table fails at once."""

    def with_absolute_path(options):
        return {key: absolute(value) if key.lower() == "path" else value for key, value in options.items()}

    def read(call, reader, step):
        is_jdbc = isinstance(step, plan.DataSource) and (step._format or "").lower() == "jdbc"
        if isinstance(step, plan.DataSource) and not is_jdbc:
            step._paths = step._paths and [absolute(path) for path in step._paths]
            step._options = step._options and with_absolute_path(step._options)
        rows = call(reader, step)
        if not is_jdbc:
            rows.schema
        return rows

    def write(call, step, client):
        step.path = absolute(step.path)
        step.options = with_absolute_path(step.options)
        return call(step, client)

    around(DataFrameReader, "_df", read)
    around(plan.WriteOperation, "command", write)


class JsonTexts:
    """The actions of the RDD that `toJSON` gives."""

    def __init__(self, rows):
        self._texts = rows.select(functions.to_json(functions.struct("*")))

    def collect(self):
        return [row[0] for row in self._texts.collect()]

    def take(self, num):
        return [row[0] for row in self._texts.take(num)]

    def first(self):
        for text in self.take(1):
            return text
        raise ValueError("The DataFrame is empty")

    def count(self):
        return self._texts.count()

    def toLocalIterator(self):
        return (row[0] for row in self._texts.toLocalIterator())

    def __getattr__(self, name):
        raise AttributeError(f"Not supported: toJSON().{name}. Spark Connect has no RDDs; use the function to_json")
