"""`./sinter run`, with programs that were written for a local Spark."""
import os
import pathlib
import re
import signal
import subprocess
import sys

ROOT = pathlib.Path(__file__).resolve().parents[4]
RUN = [str(ROOT / "sinter"), "run", "--"]
# These tests run under `./sinter run` themselves.
PLAIN = {key: value for key, value in os.environ.items() if not re.match("SPARK_|PYTHONPATH$", key)}


def run(*command, **options):
    return subprocess.run(RUN + list(command), capture_output=True, text=True, timeout=120, **{"env": PLAIN, **options})


def start(program):
    process = subprocess.Popen(
        RUN + [sys.executable, "-uc", program], stdout=subprocess.PIPE, text=True, env=PLAIN, start_new_session=True
    )
    return process, process.stdout.readline()


def test_the_command_has_the_streams_and_gives_the_status():
    ended = run("sh", "-c", 'cat; echo "$SPARK_REMOTE" >&2; exit 7', input="typed")
    assert (ended.returncode, ended.stdout) == (7, "typed")
    assert re.fullmatch(r"sc://localhost:\d+/;x-token=\S+\n", ended.stderr)


def test_a_missing_command_is_named():
    ended = run("no-such-program")
    assert ended.returncode == 127
    assert "no-such-program" in ended.stderr


def test_a_job_for_a_local_spark_runs_unchanged(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "sitecustomize.py").write_text("import os; os.environ['OWN_SITE'] = 'kept'")
    (tmp_path / "src").mkdir()
    (tmp_path / "src" / "names.py").write_text("def shout(text): return text.upper()")
    (tmp_path / "job.py").write_text("""
import os, sys
sys.path.append("src")
import names
from pyspark.sql import SparkSession, functions as F

CODE = F.col("code")
spark = SparkSession.builder.master("local[2]").appName("ports").getOrCreate()
spark.sparkContext.setLogLevel("ERROR")
cities = spark.sparkContext.broadcast({"OSL": "Oslo"})
city = F.udf(lambda code: names.shout(cities.value[code]))
print(spark.createDataFrame([("OSL",)], "code string").select(city(CODE)).first()[0])
print(spark.sparkContext.appName, os.environ["OWN_SITE"])
spark.sparkContext.parallelize([1])
""")
    ended = run(sys.executable, "job.py", cwd=tmp_path, env={**PLAIN, "PYTHONPATH": str(tmp_path / "site")})
    assert ended.stdout == "OSLO\nports kept\n", ended.stderr
    assert "Not supported: sparkContext.parallelize" in ended.stderr


def test_a_job_starts_where_settings_are_locked():
    program = "from pyspark.sql import SparkSession; print(SparkSession.builder.master('local').getOrCreate().range(2).count())"
    command = RUN[:-1] + ["--set", "lock_settings=true", "--", sys.executable, "-c", program]
    assert subprocess.check_output(command, env=PLAIN, text=True, timeout=120) == "2\n"


def test_the_server_outlives_a_ctrl_c_that_the_command_catches():
    process, _ = start("""
import os, re, socket, time
try:
    print("waiting")
    time.sleep(60)
except KeyboardInterrupt:
    time.sleep(0.5)
    socket.create_connection(("localhost", int(re.search(r":(\\d+)", os.environ["SPARK_REMOTE"])[1])))
    print("served")
""")
    os.killpg(process.pid, signal.SIGINT)
    assert (process.communicate(timeout=60)[0], process.returncode) == ("served\n", 0)


def test_ending_the_server_ends_the_command():
    process, _ = start("import time; print('waiting'); time.sleep(600)")
    process.terminate()
    # The pipe closes only when both have gone.
    assert (process.communicate(timeout=60)[0], process.returncode) == ("", 128 + signal.SIGTERM)
