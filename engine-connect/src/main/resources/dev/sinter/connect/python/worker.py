"""Runs one session's functions, a task at a time. Only one side speaks at a time, so no full pipe can block both."""

import importlib
import os
import pickle
import sys
import threading
import traceback

import numpy
import pyarrow
import pyarrow.compute
import pyarrow.ipc
from pyspark.taskcontext import TaskContext

import _sinter_kinds
from _sinter_channel import Options

# What one message of results should hold at most.
SLICE_BYTES = 4 << 20


class Abandoned(BaseException):
    """The query wants no more results. No `except Exception` of the user's stops this."""


def serve(channel):
    """Returns when the session has no more use for this worker."""
    numpy.random.seed()
    channel.send(b"h", ("%d.%d %d" % (*sys.version_info[:2], hasattr(os, "fork"))).encode())
    functions = Functions()
    while True:
        letter, data = channel.receive()
        if letter == b"R":
            return
        Task(channel).run(functions, data)


class Functions:
    """The functions of the latest query, so that each is unpickled once for it, and none keeps state for the next."""

    def __init__(self):
        self.query = None
        self.prepared = {}

    def get(self, description, task):
        if description not in self.prepared:
            options = Options(description)
            if options["query"] != self.query:
                self.query = options["query"]
                self.prepared.clear()
            find_artifacts(options)
            self.prepared[description] = _sinter_kinds.prepare(pickle.loads(task.ask(b"f")), options)
        return self.prepared[description]


def find_artifacts(options):
    for path in options.all("path"):
        if path not in sys.path:
            sys.path.insert(0, path)
    importlib.invalidate_caches()
    for folder in options.all("files"):
        os.chdir(folder)
        try:
            from pyspark import SparkFiles
        except ImportError:
            return
        SparkFiles._root_directory = folder
        SparkFiles._is_running_on_worker = True


class Task:
    def __init__(self, channel):
        self.channel = channel
        self.turn = threading.Lock()
        self.over = False

    def run(self, functions, data):
        number, _, description = data.partition(b"\0")
        context = TaskContext()
        context._partitionId = context._taskAttemptId = int(number)
        context._stageId = context._attemptNumber = 0
        context._localProperties, context._resources, context._cpus = {}, {}, 1
        TaskContext._setTaskContext(context)
        last = (b"d",)
        try:
            for values in functions.get(description, self)(self.batches()):
                self.give(values)
        except Abandoned:
            pass
        except BaseException as failure:
            last = (b"x", describe(failure))
        for stream in (sys.stdout, sys.stderr):
            try:
                stream.flush()
            except (AttributeError, OSError, ValueError):
                pass
        with self.turn:
            self.over = True
            self.channel.send(*last)

    def ask(self, letter, data=b""):
        """The user's code may pull its input from a thread of its own, even after the task's end."""
        with self.turn:
            if not self.over:
                self.channel.send(letter, data)
                answer, data = self.channel.receive()
                self.over = answer == b"A"
            if self.over:
                raise Abandoned
            return data

    def batches(self):
        while True:
            data = self.ask(b"i")
            if not data:
                return
            yield pyarrow.ipc.open_stream(data).read_next_batch()

    def give(self, values):
        if isinstance(values, pyarrow.ChunkedArray):
            for chunk in values.chunks:
                self.give(chunk)
        elif len(values) > 1 and (values.nbytes > SLICE_BYTES or len(values) > 1 << 16):
            self.give(values[: len(values) // 2])
            self.give(values[len(values) // 2 :])
        elif len(values):
            batch = pyarrow.RecordBatch.from_arrays([values], ["value"])
            sink = pyarrow.BufferOutputStream()
            with pyarrow.ipc.new_stream(sink, batch.schema) as writer:
                writer.write_batch(batch)
            self.ask(b"o", sink.getvalue())


def describe(failure):
    """The traceback, without the frames of this program."""
    trace = traceback.TracebackException.from_exception(failure)
    trace.stack[:] = [frame for frame in trace.stack if not frame.filename.startswith("<_sinter_")]
    text = "".join(trace.format())
    if not trace.stack:
        text = "Traceback (most recent call last):\n" + text
    if len(text) > 60_000:
        text = text[:30_000] + "\n...\n" + text[-30_000:]
    return text.encode(errors="replace")
