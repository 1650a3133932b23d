"""These tests need PySpark, and a server: ./sinter run -- pytest engine-connect/src/test/python"""
import os

import pytest
from pyspark.sql import SparkSession
from pyspark.sql.connect.session import SparkSession as RemoteSession

# PySpark 4.1 closes a session once more when it is collected. If that happens while another session hands work to the
# thread pool that they share, the client waits for its own lock for ever.
RemoteSession.__del__ = lambda self: None


@pytest.fixture
def spark():
    session = SparkSession.builder.remote(os.environ["SPARK_REMOTE"]).create()
    yield session
    session.stop()
