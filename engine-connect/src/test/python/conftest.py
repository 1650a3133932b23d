"""These tests need PySpark, and a server: ./sinter run -- pytest engine-connect/src/test/python"""
import os

import pytest
from pyspark.sql import SparkSession


@pytest.fixture
def spark():
    session = SparkSession.builder.remote(os.environ["SPARK_REMOTE"]).create()
    yield session
    session.stop()
