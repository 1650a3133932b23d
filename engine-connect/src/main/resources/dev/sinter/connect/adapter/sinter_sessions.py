"""Starts and stops sessions as a local Spark does."""
import _thread
import json
import os
import re
import sys
import uuid

HERE = os.path.dirname(os.path.abspath(__file__))
URL = os.environ.get("SPARK_REMOTE")
WAREHOUSE = "spark.sql.warehouse.dir"


def adapt_builder(module):
    def get_or_create(self):
        from pyspark.sql.connect.session import SparkSession
        from sinter_frames import absolute

        options = {**json.loads(os.environ.get("SINTER_SUBMITTED", "{}")), **self._options}
        if options.get(WAREHOUSE):
            options[WAREHOUSE] = absolute(options[WAREHOUSE])
        if options.get("spark.remote", "local").startswith("local"):
            options["spark.remote"] = application_url(options)
        with SparkSession._lock:
            session = SparkSession.builder.config(map=options).getOrCreate()
            if not session._first_options:
                start_application(session, options)
        return session

    def of_context(cls, sparkContext=None, jsparkSession=None, options=None):
        return cls.builder.config(map=options or {}).getOrCreate()

    # Beside SPARK_REMOTE, PySpark would refuse a master.
    module.SparkSession.Builder._validate_startup_urls = lambda self: None
    module.SparkSession.Builder.getOrCreate = get_or_create
    module.SparkSession.__new__ = staticmethod(of_context)


def application_url(options):
    """A local Spark starts without tables, unless Hive keeps them. The server gives a user of this name a catalog of its own."""
    url = os.environ.get("SPARK_REMOTE", URL)
    if url != URL or options.get("spark.sql.catalogImplementation") == "hive":
        return url
    return f"{url};user_id=sinter-application-{uuid.uuid4()}"


def start_application(session, options):
    """Takes from the program what a JVM would have taken as it started."""
    first = {"spark.app.id": f"local-{session.session_id}", "spark.master": "local[*]"}
    flag = re.search(r"-Duser\.timezone=(\S+)", options.get("spark.driver.extraJavaOptions") or "")
    zone = flag[1] if flag else os.environ.get("TZ", "")
    if re.fullmatch(r"UTC|GMT|[A-Za-z]+/[\w/+-]+", zone):
        first["spark.sql.session.timeZone"] = zone
    session._first_options = {**first, **options}
    offer(session, {key: session._first_options[key] for key in first})
    for key, add in ("spark.files", "addFile"), ("spark.submit.pyFiles", "addPyFile"):
        for path in filter(None, (options.get(key) or "").split(",")):
            getattr(session.sparkContext, add)(path)


def offer(session, options):
    """As a builder's, these only warn where settings are locked, unless an answer depends on them."""
    if hasattr(session.conf, "_set_all"):
        session.conf._set_all(options, silent=True)
    else:
        session.builder.config(map=options)._apply_options(session)


def adapt_sessions(module):
    import pyspark.sql
    import sinter_context
    import sinter_frames
    from pyspark.sql.connect.catalog import Catalog
    from pyspark.sql.connect.group import GroupedData
    from pyspark.sql.connect.readwriter import DataFrameReader, DataFrameWriter

    session = module.SparkSession
    start, stop = session.__init__, session.stop

    def start_and_describe(self, connection, *arguments, **keywords):
        start(self, connection, *arguments, **keywords)
        self._connection = connection
        sinter_frames.first_folder()
        # The program's functions then run in its own interpreter, and find the modules that it finds.
        folders = [folder for folder in map(os.path.abspath, sys.path) if folder != HERE]
        python = os.environ.get("PYSPARK_PYTHON", sys.executable)
        offer(self, {"spark.pyspark.python": python, "spark.executorEnv.PYTHONPATH": os.pathsep.join(folders)})

    def new_session(self):
        other = session(self._connection)
        other._first_options = self._first_options
        other._context = self.sparkContext
        other._context._sessions.append(other)
        session.builder.config(map=self._first_options)._apply_options(other)
        return other

    def context(self):
        if self._context is None:
            self._context = sinter_context.Context(self)
        return self._context

    def stop_all(self):
        for each in self.sparkContext._sessions:
            stop(each)

    session._first_options = {}
    session._context = None
    session.__init__ = start_and_describe
    session.newSession = new_session
    session.sparkContext = property(context)
    session.stop = stop_all
    session.__enter__ = lambda self: self
    session.__exit__ = lambda self, *failure: self.stop()
    # PySpark 4.1 closes a session once more when it is collected. If that happens while another session hands work to
    # the thread pool that they share, it waits for its own lock for ever.
    session.__del__ = lambda self: None
    sinter_frames.adapt(session)
    for remote in session, Catalog, GroupedData, DataFrameReader, DataFrameWriter:
        pose_as(getattr(pyspark.sql, remote.__name__), remote)
    if sinter_frames.IS_SPARK_3:
        import sinter_spark3

        sinter_spark3.adapt(session)


def pose_as(local, remote):
    """Besides an object's type, isinstance asks for its __class__."""
    remote.__getattribute__ = lambda self, name: local if name == "__class__" else object.__getattribute__(self, name)


def adapt_results(module):
    """A half-read result may be closed by the garbage collector, on a thread that holds the lock which closing needs."""
    results = module.ExecutePlanResponseReattachableIterator
    close = results.close

    def close_elsewhere(self):
        if not getattr(self, "_result_complete", True) and not sys.is_finalizing():
            # Unlike threading's start, this takes no lock.
            _thread.start_new_thread(close, (self,))

    results.close = close_elsewhere
