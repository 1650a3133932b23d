"""Arrow's arrays as the Python objects that a plain function takes, and its results as arrays."""

import array
import decimal
import math

import numpy
import pyarrow
from pyspark.sql import types as T
from pyspark.sql.pandas.types import to_arrow_type

BITS = {T.ByteType: 8, T.ShortType: 16, T.IntegerType: 32, T.LongType: 64}
INSTANTS = (T.TimestampType, T.TimestampNTZType)


def is_variant(kind):
    return kind.typeName() == "variant"


def objects_of(values, kind, binary):
    """As in Spark, a timestamp is a naive datetime in the zone of the process. `binary` is bytes or bytearray."""
    if isinstance(kind, T.StructType):
        names = kind.names
        fields = [objects_of(part, field.dataType, binary) for part, field in zip(values.flatten(), kind)]
        rows = zip(*fields) if fields else [()] * len(values)
        return with_nulls(values, [T._create_row(names, row) for row in rows])
    if isinstance(kind, T.ArrayType):
        return with_nulls(values, cut(values, objects_of(values.values, kind.elementType, binary)))
    if isinstance(kind, T.MapType):
        keys, items = values.values.flatten()
        entries = list(zip(objects_of(keys, kind.keyType, binary), objects_of(items, kind.valueType, binary)))
        return with_nulls(values, [dict(part) for part in cut(values, entries)])
    if isinstance(kind, INSTANTS):
        return [kind.fromInternal(micros) for micros in values.cast(pyarrow.int64()).to_pylist()]
    if is_variant(kind):
        return [kind.fromInternal(value) for value in values.to_pylist()]
    if isinstance(kind, T.BinaryType):
        return [None if value is None else binary(value) for value in values.to_pylist()]
    if isinstance(kind, (T.StringType, T.BooleanType)):
        return values.to_numpy(zero_copy_only=False).tolist()
    if isinstance(kind, (T.IntegralType, T.FloatType, T.DoubleType)):
        return with_nulls(values, (values.fill_null(0) if values.null_count else values).to_numpy().tolist())
    return values.to_pylist()


def cut(lists, parts):
    offsets = lists.offsets.to_pylist()
    return [parts[start:end] for start, end in zip(offsets, offsets[1:])]


def with_nulls(values, objects):
    if values.null_count:
        for row in numpy.flatnonzero(values.is_null().to_numpy(zero_copy_only=False)).tolist():
            objects[row] = None
    return objects


def lenient_writer(declared, kind):
    """For a plain function's results. As in Spark, a value of another class than the type's is NULL."""
    target = to_arrow_type(kind)
    fit = fitter(kind)
    exact = {T.LongType: int, T.IntegerType: int, T.DoubleType: float, T.StringType: str, T.BooleanType: bool}
    usual = {exact.get(type(kind)), type(None)}

    def write(results):
        if declared.needConversion():
            results = [declared.toInternal(result) for result in results]
        if set(map(type, results)) <= usual:
            try:
                return pyarrow.array(results, target)
            except (OverflowError, ValueError):
                pass
        return pyarrow.array([fit(result) for result in results], target)

    return write


def strict_writer(declared, kind, safe):
    """For the results of a function with useArrow, which are cast, or else fail."""
    try:
        from pyspark.sql.conversion import LocalDataToArrowConversion
    except ImportError:
        from pyspark.sql.connect.conversion import LocalDataToArrowConversion
    convert = LocalDataToArrowConversion._create_converter(declared)
    target = to_arrow_type(kind)

    def write(results):
        converted = [convert(result) for result in results]
        try:
            return pyarrow.array(converted, target)
        except pyarrow.ArrowInvalid:
            return pyarrow.array(converted).cast(target, safe=safe)

    return write


def fitter(kind):
    fit = fitter_of_present(kind)
    return lambda value: None if value is None else fit(value.item() if isinstance(value, numpy.generic) else value)


def fitter_of_present(kind):
    if type(kind) in BITS:
        half = 1 << (BITS[type(kind)] - 1)
        return lambda value: (value + half) % (2 * half) - half if is_long(value) else None
    if isinstance(kind, T.StringType):
        return lambda value: text_of(value).encode(errors="replace")
    if isinstance(kind, T.BooleanType):
        return lambda value: value if isinstance(value, bool) else None
    if isinstance(kind, (T.FloatType, T.DoubleType)):
        return lambda value: value if isinstance(value, float) else None
    if isinstance(kind, T.DecimalType):
        unit = decimal.Decimal(1).scaleb(-kind.scale)
        context = decimal.Context(prec=kind.precision, rounding=decimal.ROUND_HALF_UP)
        return lambda value: rounded(value, unit, context, kind) if isinstance(value, decimal.Decimal) else None
    if isinstance(kind, T.BinaryType):
        return bytes_of
    if isinstance(kind, T.ArrayType):
        element = fitter(kind.elementType)
        sequences = (list, tuple, array.array, numpy.ndarray)
        return lambda value: [element(each) for each in value] if isinstance(value, sequences) else None
    if isinstance(kind, T.MapType):
        key, item = fitter(kind.keyType), fitter(kind.valueType)
        return lambda value: [(key(k), item(v)) for k, v in value.items()] if isinstance(value, dict) else None
    if isinstance(kind, T.StructType):
        fields = [fitter(field.dataType) for field in kind]
        return lambda value: struct_of(value, fields) if isinstance(value, tuple) else None
    if is_variant(kind):
        return lambda value: value
    if isinstance(kind, T.NullType):
        return lambda value: None
    # Dates, times and intervals are numbers by now.
    return lambda value: value if is_long(value) else None


def is_long(value):
    return isinstance(value, int) and not isinstance(value, bool) and -(1 << 63) <= value < 1 << 63


def rounded(value, unit, context, kind):
    try:
        return value.quantize(unit, context=context)
    except decimal.InvalidOperation:
        raise ValueError(f"{value} does not fit the type {kind.simpleString()}") from None


def bytes_of(value):
    if isinstance(value, str):
        return value.encode(errors="replace")
    return bytes(value) if isinstance(value, (bytes, bytearray)) else None


def struct_of(value, fields):
    if len(value) != len(fields):
        raise ValueError(f"A struct of {len(fields)} fields was declared, but {len(value)} values were returned")
    return tuple(fit(part) for fit, part in zip(fields, value))


def text_of(value):
    """A function is of strings unless it says otherwise, and Spark spells its other results as Java does."""
    if isinstance(value, str):
        return value
    if value is None:
        return "null"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return text_of_float(float(value))
    if isinstance(value, list):
        return "[" + ", ".join(map(text_of, value)) + "]"
    if isinstance(value, dict):
        return "{" + ", ".join(text_of(key) + "=" + text_of(item) for key, item in value.items()) + "}"
    return str(value)


def text_of_float(value):
    if not math.isfinite(value):
        return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
    if value == 0 or 1e-3 <= abs(value) < 1e7:
        return repr(value)
    number = decimal.Decimal(repr(value)).normalize()
    first, *rest = number.as_tuple().digits
    return f"{'-' if value < 0 else ''}{first}.{''.join(map(str, rest)) or 0}E{number.adjusted()}"
