"""What a function of whole columns takes and gives, in pandas or in Arrow. Both have the same methods."""

import pandas
import pyarrow
from pyspark.sql import types as T
from pyspark.sql.pandas.types import _create_converter_from_pandas, _create_converter_to_pandas, to_arrow_type

# From version 13 on, Arrow keeps microseconds unless it is asked for what pandas code expects.
NANOSECONDS = {"coerce_temporal_nanoseconds": True} if int(pyarrow.__version__.split(".")[0]) >= 13 else {}


def require(value, expected, name):
    if not isinstance(value, expected):
        raise TypeError(f"[UDF_RETURN_TYPE] The function should give {name}, but it gave {type(value).__name__}")


def check_names(given, kind):
    missing = [name for name in kind.names if name not in given]
    extra = [str(name) for name in given if name not in kind.names]
    if missing or extra:
        raise ValueError(
            "[RESULT_COLUMN_NAMES_MISMATCH] The result's columns are not those of the declared schema."
            + (f" Missing: {', '.join(missing)}." if missing else "")
            + (f" Unexpected: {', '.join(extra)}." if extra else "")
        )


def check_count(given, kind):
    if given != len(kind):
        raise ValueError(
            f"[RESULT_COLUMN_SCHEMA_MISMATCH] The declared schema has {len(kind)} columns, but the result has {given}"
        )


def structs_of(fields, kind, rows):
    if not fields:
        return pyarrow.array([{}] * rows, pyarrow.struct([]))
    whole = [field.combine_chunks() if isinstance(field, pyarrow.ChunkedArray) else field for field in fields]
    return pyarrow.StructArray.from_arrays(whole, kind.names)


class PandasFrames:
    def __init__(self, options):
        self.zone = options["zone"]
        self.safe = options.flag("safe")
        self.by_name = options.flag("byName")
        self.readers = {}
        self.writers = {}

    def column(self, values, kind):
        if id(kind) not in self.readers:
            self.readers[id(kind)] = _create_converter_to_pandas(kind, True, timezone=self.zone, struct_in_pandas="dict")
        series = values.to_pandas(date_as_object=True, **NANOSECONDS)
        return self.readers[id(kind)](series)

    def argument(self, values, kind):
        return self.table(values.flatten(), kind) if isinstance(kind, T.StructType) else self.column(values, kind)

    def table(self, columns, kind):
        series = [self.column(values, field.dataType).rename(field.name) for values, field in zip(columns, kind)]
        return pandas.concat(series, axis=1) if series else pandas.DataFrame()

    batch = table

    def key(self, values, kind):
        return self.column(values, kind).iloc[0]

    def result(self, result, kind):
        if isinstance(kind, T.StructType):
            require(result, pandas.DataFrame, "a pandas.DataFrame")
            return self.fields(result, kind)
        require(result, (pandas.Series, pandas.Index), "a pandas.Series")
        return self.array(pandas.Series(result) if isinstance(result, pandas.Index) else result, kind)

    def single(self, result, kind):
        return self.array(pandas.Series([result]), kind)

    def rows(self, frame, kind, grouped):
        """A step over streams may give further columns after the declared ones."""
        require(frame, pandas.DataFrame, "a pandas.DataFrame")
        if frame.empty and len(frame.columns) == 0:
            return []
        columns = list(frame.columns if grouped else frame.columns[: len(kind)])
        if self.by_name and any(isinstance(name, str) for name in frame.columns):
            check_names(columns, kind)
        else:
            check_count(len(columns), kind)
        return self.fields(frame, kind)

    def fields(self, frame, kind):
        named = self.by_name and any(isinstance(name, str) for name in frame.columns)
        arrays = [
            self.array(frame[field.name] if named else frame.iloc[:, position], field.dataType)
            for position, field in enumerate(kind)
        ]
        return structs_of(arrays, kind, len(frame))

    def array(self, series, kind):
        if id(kind) not in self.writers:
            convert = _create_converter_from_pandas(kind, timezone=self.zone, error_on_duplicated_field_names=False)
            self.writers[id(kind)] = convert, to_arrow_type(kind)
        convert, target = self.writers[id(kind)]
        if isinstance(series.dtype, pandas.CategoricalDtype):
            series = series.astype(object if series.hasnans else series.dtype.categories.dtype)
        series = convert(series)
        mask = None if hasattr(series.array, "__arrow_array__") else series.isnull()
        try:
            try:
                values = pyarrow.Array.from_pandas(series, mask=mask, type=target, safe=self.safe)
            except pyarrow.ArrowInvalid:
                values = pyarrow.Array.from_pandas(series, mask=mask)
            return values if values.type == target else values.cast(target, safe=self.safe)
        except (TypeError, ValueError) as failure:
            name = "The result" if series.name is None else f"The result's column {series.name!r}"
            raise (TypeError if isinstance(failure, TypeError) else ValueError)(
                f"{name}, of the dtype {series.dtype}, does not fit the type {kind.simpleString()}: {failure}"
            ) from None


class ArrowFrames:
    def __init__(self, options):
        self.by_name = options.flag("byName")

    def column(self, values, kind):
        return values

    argument = column

    def table(self, columns, kind):
        return pyarrow.Table.from_arrays(columns, kind.names)

    def batch(self, columns, kind):
        return pyarrow.RecordBatch.from_arrays(columns, kind.names)

    def key(self, values, kind):
        return values[0]

    def result(self, result, kind):
        require(result, (pyarrow.Array, pyarrow.ChunkedArray), "a pyarrow.Array")
        return result.cast(to_arrow_type(kind))

    def single(self, result, kind):
        return self.result(pyarrow.array([result]), kind)

    def rows(self, table, kind, grouped):
        """As in Spark, only the columns of a group's result are found by name."""
        require(table, (pyarrow.Table, pyarrow.RecordBatch), "a pyarrow.Table or RecordBatch")
        if table.num_rows == 0 and table.num_columns == 0:
            return []
        named = grouped and self.by_name
        if named:
            check_names(table.schema.names, kind)
        else:
            check_count(table.num_columns, kind)
        arrays = [
            self.result(table.column(field.name if named else position), field.dataType)
            for position, field in enumerate(kind)
        ]
        return structs_of(arrays, kind, table.num_rows)
