"""How each kind of function is called. Each becomes a generator from batches of arguments to arrays of results."""

import inspect
import itertools
import json
import pickle

import numpy
import pyarrow
from pyspark import cloudpickle
from pyspark.sql import types as T

from _sinter_frames import ArrowFrames, PandasFrames, require
from _sinter_objects import lenient_writer, objects_of, strict_writer


def prepare(command, options):
    call = Call(command, options)
    return getattr(call, options["kind"])


def parse(text):
    return T._parse_datatype_json_value(json.loads(text))


def groups_of(batches):
    """Each group as an iterator of batches, without the first column, which numbers the groups."""

    def pieces():
        for batch in batches:
            numbers = batch.column(0).to_numpy()
            bounds = [0, *(numpy.flatnonzero(numpy.diff(numbers)) + 1).tolist(), len(numbers)]
            for start, end in zip(bounds, bounds[1:]):
                yield numbers[start], batch.slice(start, end - start).columns[1:]

    for _, group in itertools.groupby(pieces(), key=lambda piece: piece[0]):
        yield (columns for _, columns in group)


def joined(pieces):
    return [parts[0] if len(parts) == 1 else pyarrow.concat_arrays(parts) for parts in zip(*pieces)]


def check_length(given, expected):
    if given != expected:
        raise ValueError(f"[SCHEMA_MISMATCH_FOR_PANDAS_UDF] The function was given {expected} rows, but gave {given}")


class Call:
    """One function on arguments of known types. The server names the method that runs it."""

    def __init__(self, command, options):
        self.result = parse(options["result"])
        self.function, self.declared = command if isinstance(command, tuple) else (command, None)
        self.options = options
        self.types = [parse(text) for text in options.all("argument")]
        self.keywords = options.all("keyword")
        self.keys = int(options["keys"])
        self.first = self.keys + int(options["sortKeys"])
        self.binary = bytes if options.flag("binaryAsBytes") and bytes_are_usual() else bytearray
        self.format = options["format"]
        self.frames = (PandasFrames if self.format == "pandas" else ArrowFrames)(options)
        self.inputs = [parse(text) for text in options.all("input")]
        self.write = None

    def bound(self, function):
        """The function with its keyword arguments as further positional ones."""
        if not self.keywords:
            return function
        count = len(self.keywords)
        return lambda *values: function(*values[:-count], **dict(zip(self.keywords, values[-count:])))

    def objects(self, columns, types, rows):
        lists = [objects_of(values, kind, self.binary) for values, kind in zip(columns, types)]
        return zip(*lists) if lists else [()] * rows

    def written(self, results, declared, kind):
        if self.write is None:
            lenient = self.format == "objects"
            safe = self.options.flag("safe")
            self.write = lenient_writer(declared, kind) if lenient else strict_writer(declared, kind, safe)
        return self.write(results)

    def arguments(self, batch):
        return [self.frames.argument(values, kind) for values, kind in zip(batch.columns, self.types)]

    def each_row(self, batches):
        function = self.bound(self.function)
        for batch in batches:
            results = [function(*row) for row in self.objects(batch.columns, self.types, batch.num_rows)]
            yield self.written(results, self.declared, self.result)

    def each_batch(self, batches):
        function = self.bound(self.function)
        for batch in batches:
            values = self.frames.result(function(*self.arguments(batch)), self.result)
            check_length(len(values), batch.num_rows)
            yield values

    def all_batches(self, batches):
        taken = given = 0

        def arguments():
            nonlocal taken
            for batch in batches:
                taken += batch.num_rows
                values = self.arguments(batch)
                yield values[0] if len(values) == 1 else tuple(values)

        source = arguments()
        for result in self.function(source):
            values = self.frames.result(result, self.result)
            given += len(values)
            if given > taken:
                check_length(given, taken)
            yield values
        next(source, None)
        check_length(given, taken)

    def aggregate(self, batches):
        for batch in batches:
            columns = [self.frames.column(values, kind) for values, kind in zip(batch.columns, self.types)]
            yield self.frames.single(self.bound(self.function)(*columns), self.result)

    def map_stream(self, batches):
        results = self.function(self.frames.batch(batch.columns, self.inputs[0]) for batch in batches)
        if not hasattr(results, "__iter__"):
            require(results, (), "an iterator")
        for result in results:
            yield self.frames.rows(result, self.result, False)

    def key_of(self, columns, parameters):
        """The group's key as a first argument, if the function has a parameter for it."""
        if len(inspect.getfullargspec(self.function).args) <= parameters:
            return ()
        return (tuple(self.frames.key(columns[i][:1], self.types[i]) for i in range(self.keys)),)

    def map_group(self, batches):
        for group in groups_of(batches):
            columns = joined(group)
            table = self.frames.table(columns[self.keys :], self.inputs[0])
            yield self.frames.rows(self.function(*self.key_of(columns, 1), table), self.result, True)

    def map_group_stream(self, batches):
        for group in groups_of(batches):
            first = next(group)
            tables = (self.frames.batch(piece[self.keys :], self.inputs[0]) for piece in itertools.chain([first], group))
            for result in self.function(*self.key_of(first, 1), tables):
                yield self.frames.rows(result, self.result, True)

    def map_cogroup(self, batches):
        """After the keys, each row has a struct for each side, of which one is NULL."""
        for group in groups_of(batches):
            columns = joined(group)
            sides = [
                self.frames.table(side.filter(side.is_valid()).flatten(), kind)
                for side, kind in zip(columns[self.keys :], self.inputs)
            ]
            yield self.frames.rows(self.function(*self.key_of(columns, 2), *sides), self.result, True)

    # Table functions, which are classes.

    def instance(self):
        analysis = self.options.all("analysis")
        if analysis and len(inspect.getfullargspec(self.function.__init__).args) > 1:
            return self.function(pickle.loads(bytes.fromhex(analysis[0])))
        return self.function()

    def table_rows(self, results, kind):
        rows = [] if results is None else list(results)
        for row in rows:
            require(row, (tuple, list, dict, type(None)), "rows as tuples")
            if row is not None and not isinstance(row, dict) and len(row) != len(kind):
                raise ValueError(
                    f"[UDTF_RETURN_SCHEMA_MISMATCH] {len(kind)} columns were declared, but a row has {len(row)}"
                )
        return [(None,) * len(kind) if row is None else row for row in rows]

    def each_row_to_table(self, batches):
        """A list of rows for each row. Those of `terminate` go with the last, so each batch waits for the next."""
        kind = self.result.elementType
        instance = self.instance()
        try:
            evaluate = self.bound(instance.eval)
            tables = None
            for batch in batches:
                if tables:
                    yield self.written(tables, self.result, self.result)
                rows = self.objects(batch.columns, self.types, batch.num_rows)
                tables = [self.table_rows(evaluate(*row), kind) for row in rows]
            if hasattr(instance, "terminate"):
                tables[-1] += self.table_rows(instance.terminate(), kind)
            yield self.written(tables, self.result, self.result)
        finally:
            getattr(instance, "cleanup", tuple)()

    def stream_to_table(self, batches):
        yield from self.partition_to_table(batch.columns for batch in batches)

    def groups_to_table(self, batches):
        for group in groups_of(batches):
            yield from self.partition_to_table(columns[self.first :] for columns in group)

    def partition_to_table(self, pieces):
        from pyspark.sql import udtf

        instance = self.instance()
        try:
            try:
                for columns in pieces:
                    yield from self.table_arrays(self.evaluated(self.bound(instance.eval), columns))
            except getattr(udtf, "SkipRestOfInputTableException", ()):
                pass
            if hasattr(instance, "terminate"):
                yield from self.table_arrays([instance.terminate()])
        finally:
            getattr(instance, "cleanup", tuple)()

    def evaluated(self, evaluate, columns):
        types = self.types[self.first :]
        if self.format != "arrow":
            return (evaluate(*row) for row in self.objects(columns, types, 1))
        tables = [int(position) for position in self.options.all("table")]
        return [
            evaluate(*(self.frames.batch(c.flatten(), types[i]) if i in tables else c for i, c in enumerate(columns)))
        ]

    def table_arrays(self, results):
        if self.format == "arrow":
            for tables in results:
                for table in tables or ():
                    yield self.frames.rows(table, self.result, False)
            return
        rows = []
        try:
            for result in results:
                for row in () if result is None else result:
                    rows += self.table_rows([row], self.result)
                    if len(rows) == 10_000:
                        full, rows = rows, []
                        yield self.written(full, self.result, self.result)
        except Exception:
            # The rows before a SkipRestOfInputTableException count.
            yield self.written(rows, self.result, self.result)
            raise
        yield self.written(rows, self.result, self.result)

    def analyze(self, batches):
        """Gives the schema as JSON, and the whole answer pickled. An argument that is not constant comes as NULL."""
        from pyspark.sql.udtf import AnalyzeArgument

        (batch,) = batches
        (values,) = self.objects(batch.columns, self.types, 1)
        constants, tables = self.options.all("constant"), self.options.all("table")
        arguments = [
            AnalyzeArgument(kind, value, str(i) in tables, str(i) in constants)
            for i, (kind, value) in enumerate(zip(self.types, values))
        ]
        answer = self.bound(self.function.analyze)(*arguments)
        for request in ("withSinglePartition", "partitionBy", "orderBy", "select"):
            if getattr(answer, request):
                raise NotImplementedError(f"Not supported: {request} in the result of analyze")
        yield pyarrow.array([[answer.schema.json(), cloudpickle.dumps(answer).hex()]])


def bytes_are_usual():
    """Before 4.1, PySpark gave a function a bytearray."""
    from pyspark.version import __version__

    return [int(part) for part in __version__.split(".")[:2]] >= [4, 1]
