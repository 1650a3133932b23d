"""Lets a program that was written for a local Spark use the server that `sinter run` has started.

Python imports this module as it starts. It does nothing until the program imports PySpark, which beside SPARK_REMOTE would
refuse `master("local")` and every use of `spark.sparkContext`.
"""
import importlib.machinery
import importlib.util
import os
import sys
import types

HERE = os.path.dirname(os.path.abspath(__file__))


def search_path():
    return [entry for entry in sys.path if os.path.abspath(entry) != HERE]


def ignore_master(module):
    builder = module.SparkSession.Builder
    validate = getattr(builder, "_validate_startup_urls", None)

    def without_master(self):
        self._options.pop("spark.master", None)
        validate(self)

    if validate is not None:
        builder._validate_startup_urls = without_master


class Context:
    """What programs ask of Spark's context apart from RDDs."""

    master = "local[*]"
    defaultParallelism = os.cpu_count()

    def __init__(self, session):
        self._session = session

    @property
    def appName(self):
        return self._session.conf.get("spark.app.name", "")

    @property
    def applicationId(self):
        return self._session.session_id

    @property
    def version(self):
        return self._session.version

    def getConf(self):
        from pyspark import SparkConf

        return SparkConf(loadDefaults=False).setAll(self._session.conf.getAll.items())

    def broadcast(self, value):
        # It travels with each function that uses it, so its class must be one that every worker has.
        return types.SimpleNamespace(value=value, unpersist=lambda blocking=False: None, destroy=lambda blocking=False: None)

    def addPyFile(self, path):
        self._session.addArtifacts(path, pyfile=True)
        sys.path.insert(1, os.path.dirname(os.path.abspath(path)) if path.endswith(".py") else os.path.abspath(path))

    def stop(self):
        self._session.stop()

    def setLogLevel(self, logLevel):
        pass

    def setCheckpointDir(self, dirName):
        pass

    def setJobDescription(self, value):
        pass

    def __getattr__(self, name):
        raise AttributeError(f"Not supported: sparkContext.{name}. Spark Connect has no RDDs and no JVM; use DataFrames")


def adapt_sessions(module):
    session = module.SparkSession
    start = session.__init__

    def start_and_describe(self, *arguments, **keywords):
        start(self, *arguments, **keywords)
        # The program's functions then run in its own interpreter, and find the modules that it finds.
        self.conf.set("spark.pyspark.python", os.environ.get("PYSPARK_PYTHON", sys.executable))
        self.conf.set("spark.executorEnv.PYTHONPATH", os.pathsep.join(map(os.path.abspath, search_path())))

    session.__init__ = start_and_describe
    session.sparkContext = property(Context)


class AfterImport:
    """Finds no module itself, but has two of PySpark's changed once they are loaded."""

    changes = {"pyspark.sql.session": ignore_master, "pyspark.sql.connect.session": adapt_sessions}

    def find_spec(self, name, path, target=None):
        if name not in self.changes:
            return None
        spec = importlib.machinery.PathFinder.find_spec(name, path)
        if spec is not None:
            spec.loader = ChangingLoader(spec.loader, self.changes[name])
        return spec


class ChangingLoader:
    def __init__(self, loader, change):
        self._loader = loader
        self._change = change

    def exec_module(self, module):
        self._loader.exec_module(module)
        self._change(module)

    def __getattr__(self, name):
        return getattr(self._loader, name)


def run_hidden_sitecustomize():
    spec = importlib.machinery.PathFinder.find_spec("sitecustomize", search_path())
    if spec is not None:
        spec.loader.exec_module(importlib.util.module_from_spec(spec))


sys.meta_path.insert(0, AfterImport())
run_hidden_sitecustomize()
