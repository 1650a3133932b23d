"""Mistakes arrive as the exceptions that Spark raises for them."""

import logging

import pytest
from pyspark.errors import AnalysisException, PySparkException, SparkRuntimeException, UnsupportedOperationException
from pyspark.sql import functions as F

MISTAKES = [
    ('df.select("nme")', "AnalysisException", "UNRESOLVED_COLUMN.WITH_SUGGESTION", "42703"),
    ('df.filter("id >")', "ParseException", "PARSE_SYNTAX_ERROR", "42601"),
    ('df.filter(df.id)', "AnalysisException", "DATATYPE_MISMATCH.FILTER_NOT_BOOLEAN", "42K09"),
    ('df.orderBy("nope")', "AnalysisException", "UNRESOLVED_COLUMN.WITH_SUGGESTION", "42703"),
    ('df.select("s.nope")', "AnalysisException", "FIELD_NOT_FOUND", "42704"),
    ('df.select("nope.*")', "AnalysisException", "CANNOT_RESOLVE_STAR_EXPAND", "42704"),
    ('df.select(o.city)', "AnalysisException", "CANNOT_RESOLVE_DATAFRAME_COLUMN", "42704"),
    ('df.join(o, "nope")', "AnalysisException", "UNRESOLVED_USING_COLUMN_FOR_JOIN", "42703"),
    ('df.join(o, df.id == o.id).select("id")', "AnalysisException", "AMBIGUOUS_REFERENCE", "42704"),
    ('df.union(o)', "AnalysisException", "NUM_COLUMNS_MISMATCH", "42826"),
    ('df.toDF("a")', "AnalysisException", "ASSIGNMENT_ARITY_MISMATCH", "42802"),
    ('df.groupBy("id").agg(F.col("name"))', "AnalysisException", "MISSING_AGGREGATION", "42803"),
    ('df.select("id", F.sum("id"))', "AnalysisException", "MISSING_GROUP_BY", "42803"),
    ('df.filter(F.sum("id") > 1)', "AnalysisException", "INVALID_WHERE_CONDITION", "42903"),
    ('df.select(F.row_number())', "AnalysisException", "WINDOW_FUNCTION_WITHOUT_OVER_CLAUSE", "42601"),
    ('df.select(F.explode("id"))', "AnalysisException", "DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE", "42K09"),
    ('df.select(F.col("xs") + 1)', "AnalysisException", "DATATYPE_MISMATCH.BINARY_OP_DIFF_TYPES", "42K09"),
    ('df.select(F.col("id").cast("integr"))', "ParseException", "UNSUPPORTED_DATATYPE", "0A000"),
    ('df.select(F.coalesce("xs", "id"))', "AnalysisException", "DATATYPE_MISMATCH.DATA_DIFF_TYPES", "42K09"),
    ('df.select(F.expr("nofunc(id)"))', "AnalysisException", "UNRESOLVED_ROUTINE", "42883"),
    ('df.select("m").distinct()', "AnalysisException", "UNSUPPORTED_FEATURE.SET_OPERATION_ON_MAP_TYPE", "0A000"),
    ('df.limit(-1)', "AnalysisException", "INVALID_LIMIT_LIKE_EXPRESSION.IS_NEGATIVE", "42K0E"),
    ('df.select(F.col("id") / 0)', "ArithmeticException", "DIVIDE_BY_ZERO", "22012"),
    ('df.select(F.col("id") % 0)', "ArithmeticException", "REMAINDER_BY_ZERO", "22012"),
    ('df.select(F.col("id") + 2147483647)', "ArithmeticException", "ARITHMETIC_OVERFLOW", "22003"),
    ('df.filter(df.name == 1)', "NumberFormatException", "CAST_INVALID_INPUT", "22018"),
    ('df.select(F.to_date("name"))', "DateTimeException", "CAST_INVALID_INPUT", "22018"),
    ('df.select(F.col("name").cast("boolean"))', "SparkRuntimeException", "CAST_INVALID_INPUT", "22018"),
    ('df.select(F.to_date("name", "yyyy-MM-dd"))', "DateTimeException", "CANNOT_PARSE_TIMESTAMP", "22007"),
    ('df.select(F.date_format("d", "YYYY-MM"))', "SparkUpgradeException", "INCONSISTENT_BEHAVIOR_CROSS_VERSION.DATETIME_PATTERN_RECOGNITION", "42K0B"),
    ('df.select(df.xs[5])', "ArrayIndexOutOfBoundsException", "INVALID_ARRAY_INDEX", "22003"),
    ('df.select(F.assert_true(df.id > 1, "small"))', "SparkRuntimeException", "USER_RAISED_EXCEPTION", "P0001"),
    ('df.select(F.regexp_extract("name", "(", 1))', "SparkRuntimeException", "INVALID_PARAMETER_VALUE.PATTERN", "22023"),
    ('df.select(F.from_json("name", "a int", {"mode": "FAILFAST"}))', "SparkException", "MALFORMED_RECORD_IN_PARSING.WITHOUT_SUGGESTION", "22023"),
    ('spark.sql("")', "ParseException", "PARSE_EMPTY_STATEMENT", "42617"),
    ('spark.table("nope")', "AnalysisException", "TABLE_OR_VIEW_NOT_FOUND", "42P01"),
    ('spark.catalog.setCurrentDatabase("nodb")', "AnalysisException", "SCHEMA_NOT_FOUND", "42704"),
    ('spark.conf.get("no.such.key")', "SparkNoSuchElementException", "SQL_CONF_NOT_FOUND", "42K0I"),
    ('spark.conf.set("spark.sql.ansi.enabled", "maybe")', "IllegalArgumentException", "INVALID_CONF_VALUE.TYPE_MISMATCH", "22022"),
]


@pytest.fixture(autouse=True)
def quiet():
    """PySpark logs each failure that has a place, which is slow."""
    logging.disable(logging.ERROR)
    yield
    logging.disable(logging.NOTSET)


def kind(action):
    with pytest.raises(PySparkException) as caught:
        action()
    error = caught.value
    assert str(error).startswith(f"[{error.getCondition()}] ")
    assert f"SQLSTATE: {error.getSqlState()}" in str(error)
    assert "stacktrace" not in str(error)
    return type(error).__name__, error.getCondition(), error.getSqlState()


def test_mistakes_have_sparks_exception_condition_and_sqlstate(spark):
    df = spark.sql("SELECT 1 id, 'a' name, array(1) xs, named_struct('x', 1) s, map('k', 1) m, DATE '2020-01-01' d")
    names = {"spark": spark, "F": F, "df": df, "o": spark.sql("SELECT 1 id, 'Oslo' city")}
    found = [(code, *kind(lambda: eval(code, names).collect())) for code, *_ in MISTAKES]
    assert found == MISTAKES


def test_a_missing_or_taken_path_fails_in_analysis_and_a_bad_file_does_not(spark, tmp_path):
    folder = str(tmp_path)
    assert kind(lambda: spark.read.csv(folder + "/no").schema) == ("AnalysisException", "PATH_NOT_FOUND", "42K03")
    assert kind(lambda: spark.read.json(folder).schema) == ("AnalysisException", "UNABLE_TO_INFER_SCHEMA", "42KD9")
    assert kind(lambda: spark.range(1).write.csv(folder)) == ("AnalysisException", "PATH_ALREADY_EXISTS", "42K04")
    (tmp_path / "a.csv").write_text("1\nx\n")
    strict = spark.read.csv(folder, schema="a int", mode="FAILFAST")
    assert kind(strict.collect) == ("SparkException", "FAILED_READ_FILE.NO_HINT", "KD001")


def test_a_failure_has_its_parameters_and_its_place(spark):
    with pytest.raises(AnalysisException) as caught:
        spark.sql("SELECT idd FROM range(1)")
    assert caught.value.getMessageParameters() == {"objectName": "`idd`", "proposal": "`id`"}
    (place,) = caught.value.getQueryContext()
    assert (place.fragment(), place.startIndex(), place.stopIndex()) == ("idd", 7, 9)
    assert "at line 1, column 8" in str(caught.value)


@pytest.mark.parametrize("text", ["\u00e9\U0001f600%\n" * 3000, "INVALID_CURSOR.DISCONNECTED"], ids=["long", "retried"])
def test_any_text_can_be_raised(spark, text):
    with pytest.raises(SparkRuntimeException) as caught:
        spark.range(1).select(F.raise_error(F.lit(text))).collect()
    assert text in str(caught.value)


def test_a_refusal_is_not_taken_for_a_missing_table(spark):
    with pytest.raises(UnsupportedOperationException, match="Not supported.*0A000"):
        spark.read.format("kafka").load("topic").collect()
