"""Stands in for the module delta.tables, and says in SQL what that would ask of Delta Lake's classes in a JVM."""
# Programs that import * from the module get these names too.
from pyspark.sql import Column, DataFrame, SparkSession, functions
from pyspark.sql.types import DataType, StructField, StructType

from pyspark.errors import AnalysisException
from sinter_frames import absolute


def _quoted(name):
    return "`" + name.replace("`", "``") + "`"


def _text(value):
    return "'" + value.replace("\\", "\\\\").replace("'", "\\'") + "'"


def _at(path):
    return "delta." + _quoted(absolute(path))


def _column(value):
    return functions.expr(value) if isinstance(value, str) else value


def _refusal(name):
    return AttributeError(f"Not supported: {name}. Write the statement in SQL")


class _Refusing:
    def __getattr__(self, name):
        raise _refusal(f"{type(self).__name__}.{name}")


class DeltaTable(_Refusing):
    def __init__(self, spark, name, alias=None):
        self._spark = spark
        self._name = name
        self._alias = alias
        self._target = name if alias is None else f"{name} AS {_quoted(alias)}"

    @classmethod
    def forName(cls, sparkSession, tableOrViewName):
        sparkSession.table(tableOrViewName)
        return cls(sparkSession, tableOrViewName)

    @classmethod
    def forPath(cls, sparkSession, path):
        return cls.forName(sparkSession, _at(path))

    @classmethod
    def isDeltaTable(cls, sparkSession, identifier):
        try:
            cls.forPath(sparkSession, identifier)
        except AnalysisException:
            return False
        return True

    @classmethod
    def create(cls, sparkSession=None):
        return DeltaTableBuilder(sparkSession, "CREATE TABLE")

    @classmethod
    def createIfNotExists(cls, sparkSession=None):
        return DeltaTableBuilder(sparkSession, "CREATE TABLE IF NOT EXISTS")

    @classmethod
    def createOrReplace(cls, sparkSession=None):
        return DeltaTableBuilder(sparkSession, "CREATE OR REPLACE TABLE")

    @classmethod
    def replace(cls, sparkSession=None):
        return DeltaTableBuilder(sparkSession, "REPLACE TABLE")

    @classmethod
    def convertToDelta(cls, sparkSession, identifier, partitionSchema=None):
        raise _refusal("DeltaTable.convertToDelta")

    def alias(self, aliasName):
        return DeltaTable(self._spark, self._name, aliasName)

    def toDF(self):
        rows = self._spark.table(self._name)
        return rows if self._alias is None else rows.alias(self._alias)

    def merge(self, source, condition):
        return DeltaMergeBuilder(source.mergeInto(self._target, _column(condition)))

    def delete(self, condition=None):
        if isinstance(condition, Column):
            self._matching(condition).whenMatchedDelete().execute()
        else:
            self._spark.sql(f"DELETE FROM {self._target}" + (f" WHERE {condition}" if condition is not None else ""))

    def update(self, condition=None, set=None):
        if any(isinstance(each, Column) for each in [condition, *set.values()]):
            self._matching("true" if condition is None else condition).whenMatchedUpdate(set=set).execute()
        else:
            values = ", ".join(f"{name} = ({value}\n)" for name, value in set.items())
            self._spark.sql(f"UPDATE {self._target} SET {values}" + (f" WHERE {condition}" if condition is not None else ""))

    def _matching(self, condition):
        """A Column has no SQL text, and the protocol's only change of rows that takes one is a merge."""
        return self.merge(self._spark.range(1).toDF("_only_row"), condition)

    def history(self, limit=None):
        return self._spark.sql(f"DESCRIBE HISTORY {self._name}" + (f" LIMIT {int(limit)}" if limit is not None else ""))

    def detail(self):
        return self._spark.sql(f"DESCRIBE DETAIL {self._name}")

    def vacuum(self, retentionHours=None):
        return self._spark.sql(f"VACUUM {self._name}" + (f" RETAIN {retentionHours} HOURS" if retentionHours is not None else ""))

    def restoreToVersion(self, version):
        return self._spark.sql(f"RESTORE {self._name} TO VERSION AS OF {int(version)}")

    def restoreToTimestamp(self, timestamp):
        return self._spark.sql(f"RESTORE {self._name} TO TIMESTAMP AS OF {_text(timestamp)}")

    def optimize(self):
        return DeltaOptimizeBuilder(self._spark, self._name)


class DeltaMergeBuilder(_Refusing):
    def __init__(self, writer):
        self._writer = writer

    def _add(self, when, condition, action, *values):
        clause = getattr(self._writer, when)(_column(condition))
        getattr(clause, action)(*({name: _column(value) for name, value in each.items()} for each in values))
        return self

    def whenMatchedUpdate(self, condition=None, set=None):
        return self._add("whenMatched", condition, "update", set)

    def whenMatchedUpdateAll(self, condition=None):
        return self._add("whenMatched", condition, "updateAll")

    def whenMatchedDelete(self, condition=None):
        return self._add("whenMatched", condition, "delete")

    def whenNotMatchedInsert(self, condition=None, values=None):
        return self._add("whenNotMatched", condition, "insert", values)

    def whenNotMatchedInsertAll(self, condition=None):
        return self._add("whenNotMatched", condition, "insertAll")

    def whenNotMatchedBySourceUpdate(self, condition=None, set=None):
        return self._add("whenNotMatchedBySource", condition, "update", set)

    def whenNotMatchedBySourceDelete(self, condition=None):
        return self._add("whenNotMatchedBySource", condition, "delete")

    def withSchemaEvolution(self):
        self._writer.withSchemaEvolution()
        return self

    def execute(self):
        self._writer.merge()


class DeltaOptimizeBuilder(_Refusing):
    def __init__(self, spark, name):
        self._spark = spark
        self._name = name
        self._filters = []

    def where(self, partitionFilter):
        self._filters.append(f"({partitionFilter}\n)")
        return self

    def executeCompaction(self):
        return self.executeZOrderBy()

    def executeZOrderBy(self, *cols):
        where = " WHERE " + " AND ".join(self._filters) if self._filters else ""
        return self._spark.sql(f"OPTIMIZE {self._name}{where}" + (f" ZORDER BY ({_listed(cols)})" if cols else ""))


def _listed(names):
    return ", ".join(map(_quoted, names[0] if isinstance(names[0], (list, tuple)) else names))


class DeltaTableBuilder(_Refusing):
    def __init__(self, spark, verb):
        self._spark = spark or SparkSession.active()
        self._verb = verb
        self._name = self._location = None
        self._columns = []
        self._clauses = {}
        self._properties = {}

    def tableName(self, identifier):
        self._name = identifier
        return self

    def location(self, location):
        self._location = location
        return self

    def comment(self, comment):
        self._clauses["COMMENT"] = _text(comment)
        return self

    def partitionedBy(self, *cols):
        self._clauses["PARTITIONED BY"] = f"({_listed(cols)})"
        return self

    def property(self, key, value):
        self._properties[key] = value
        self._clauses["TBLPROPERTIES"] = "(" + ", ".join(f"{_text(k)} = {_text(v)}" for k, v in self._properties.items()) + ")"
        return self

    def addColumn(self, colName, dataType, nullable=True, comment=None, **others):
        for name, value in others.items():
            if value is not None:
                raise _refusal(f"addColumn({name}=...)")
        written = dataType if isinstance(dataType, str) else _type(dataType)
        self._columns.append(_field(colName, written, nullable, comment))
        return self

    def addColumns(self, cols):
        for field in cols:
            self.addColumn(field.name, field.dataType, field.nullable, field.metadata.get("comment"))
        return self

    def execute(self):
        name = self._name or _at(self._location)
        columns = f"({', '.join(self._columns)})" if self._columns else ""
        place = f"LOCATION {_text(absolute(self._location))}" if self._name and self._location else ""
        clauses = " ".join(f"{key} {value}" for key, value in self._clauses.items())
        self._spark.sql(f"{self._verb} {name} {columns} USING delta {place} {clauses}")
        return DeltaTable(self._spark, name)


def _field(name, written, nullable, comment):
    return f"{_quoted(name)} {written}" + ("" if nullable else " NOT NULL") + (f" COMMENT {_text(comment)}" if comment else "")


def _type(of):
    """Unlike simpleString, this quotes the names of fields."""
    if isinstance(of, StructType):
        fields = (_field(each.name, _type(each.dataType), each.nullable, each.metadata.get("comment")) for each in of)
        return f"struct<{', '.join(fields)}>"
    if hasattr(of, "elementType"):
        return f"array<{_type(of.elementType)}>"
    return f"map<{_type(of.keyType)}, {_type(of.valueType)}>" if hasattr(of, "keyType") else of.simpleString()
