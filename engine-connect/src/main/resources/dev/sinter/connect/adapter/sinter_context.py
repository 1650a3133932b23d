"""What programs ask of SparkContext and SQLContext apart from RDDs."""
import getpass
import os
import shutil
import sys
import tempfile
import types

HERE = os.path.dirname(os.path.abspath(__file__))


def ignored(self, *arguments, **keywords):
    pass


class Context:
    defaultParallelism = os.cpu_count()
    uiWebUrl = None
    setLogLevel = setCheckpointDir = setJobDescription = setJobGroup = setLocalProperty = ignored

    def __init__(self, session):
        self._session = session
        self._sessions = [session]
        self._files = None

    @property
    def __class__(self):
        """Besides an object's type, isinstance asks for this."""
        import pyspark

        return getattr(pyspark, "SparkContext", Context)

    master = property(lambda self: self._session.conf.get("spark.master"))
    appName = property(lambda self: self._session.conf.get("spark.app.name"))
    applicationId = property(lambda self: f"local-{self._session.session_id}")
    version = property(lambda self: self._session.version)
    _conf = property(lambda self: self.getConf())

    def sparkUser(self):
        return getpass.getuser()

    def getConf(self):
        from pyspark import SparkConf

        return SparkConf(loadDefaults=False).setAll(self._session.conf.getAll.items())

    def broadcast(self, value):
        # It travels with each function that uses it, so its class must be one that every worker has.
        return types.SimpleNamespace(value=value, unpersist=lambda blocking=False: None, destroy=lambda blocking=False: None)

    def addPyFile(self, path):
        self._session.addArtifacts(path, pyfile=True)
        sys.path.insert(1, os.path.dirname(os.path.abspath(path)) if path.endswith(".py") else os.path.abspath(path))

    def addFile(self, path):
        self._session.addArtifacts(path, file=True)
        shutil.copy(path.removeprefix("file://"), self._folder())

    def _folder(self):
        self._files = self._files or tempfile.mkdtemp(dir=HERE)
        return self._files

    def stop(self):
        self._session.stop()

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.stop()

    def __getattr__(self, name):
        raise AttributeError(f"Not supported: sparkContext.{name}. Spark Connect has no RDDs and no JVM; use DataFrames")


def builder():
    from pyspark.sql import SparkSession

    return SparkSession.builder


def adapt_context(module):
    def start(cls, master=None, appName=None, sparkHome=None, pyFiles=None, *others, conf=None, **keywords):
        options = dict(conf.getAll() if conf else [])
        given = {"spark.master": master, "spark.app.name": appName, "spark.submit.pyFiles": ",".join(pyFiles or [])}
        options.update({key: value for key, value in given.items() if value})
        return builder().config(map=options).getOrCreate().sparkContext

    def get_or_create(cls, conf=None):
        from pyspark.sql import SparkSession

        running = SparkSession.getActiveSession()
        return running.sparkContext if running else cls(conf=conf)

    module.SparkContext.__new__ = staticmethod(start)
    module.SparkContext.getOrCreate = classmethod(get_or_create)
    module.SparkFiles.getRootDirectory = classmethod(lambda cls: module.SparkContext.getOrCreate()._folder())


def adapt_sql_context(module):
    """The other methods only call the session's."""

    def start(self, sparkContext, sparkSession=None, jsqlContext=None):
        self._sc = sparkContext
        self.sparkSession = sparkSession or sparkContext._session

    def tables(self, dbName=None):
        return self.sql("SHOW TABLES" + (f" IN {dbName}" if dbName else ""))

    context = module.SQLContext
    context.__init__ = module.HiveContext.__init__ = start
    context.getOrCreate = classmethod(lambda cls, sc: cls(sc))
    context.read = property(lambda self: self.sparkSession.read)
    context.tables = tables
    context.tableNames = lambda self, dbName=None: [row.tableName for row in self.tables(dbName).collect()]
    context.cacheTable = lambda self, tableName: self.sparkSession.catalog.cacheTable(tableName)
    context.uncacheTable = lambda self, tableName: self.sparkSession.catalog.uncacheTable(tableName)
    context.clearCache = lambda self: self.sparkSession.catalog.clearCache()
    module.HiveContext.refreshTable = lambda self, tableName: self.sparkSession.catalog.refreshTable(tableName)
