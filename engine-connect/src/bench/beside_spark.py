"""Times Sinter's Connect server beside Spark's, which PySpark brings, and beside JDBC. Prints Markdown.

    mvn -q package -DskipTests
    python engine-connect/src/bench/beside_spark.py [launch] [queries] [tpch] [clients]
"""
import base64
import contextlib
import os
import pathlib
import random
import re
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import warnings

import pyspark
from pyspark.sql import SparkSession

HERE = pathlib.Path(__file__).resolve().parent
ROOT = HERE.parents[2]
SERVERS = ("Sinter", "Spark")

SMALL = "SELECT k, sum(v + {}) FROM VALUES (1, 10), (2, 20), (1, 30), (3, 40) AS t(k, v) GROUP BY k ORDER BY k"
WIDE = """SELECT id, id * 0.5D AS share, concat('item ', id % 1000) AS name,
    timestamp_seconds(1700000000 + id) AS seen, id % 3 = 0 AS flag FROM range(5000000)"""


@contextlib.contextmanager
def server(name):
    """Gives the server's process and its URL once it listens."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    if name == "Sinter":
        command = [ROOT / "sinter", "serve", "--port", str(port)]
    else:
        # A quarter of the memory is what Sinter's JVM takes. Spark's 200 shuffle partitions would only slow it.
        heap = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") // 4 >> 20
        command = [pathlib.Path(pyspark.__file__).parent / "bin" / "spark-submit", "--master", "local[*]"]
        command += ["--driver-memory", f"{heap}m", "--class", "org.apache.spark.sql.connect.service.SparkConnectServer"]
        for setting in (
            "spark.connect.grpc.binding.address=127.0.0.1",
            f"spark.connect.grpc.binding.port={port}",
            f"spark.sql.shuffle.partitions={os.cpu_count()}",
            "spark.ui.enabled=false",
            "spark.log.level=ERROR",
        ):
            command += ["--conf", setting]
        command.append("spark-internal")
    environment = {**os.environ, "SPARK_LOCAL_IP": "127.0.0.1", "PYSPARK_PYTHON": sys.executable}
    with tempfile.TemporaryDirectory() as folder:
        process = subprocess.Popen(
            command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        )
        try:
            url = process.stdout.readline().strip() if name == "Sinter" else f"sc://localhost:{port}"
            while not listens(port):
                if process.poll() is not None:
                    raise SystemExit(f"{name}'s server did not start")
                time.sleep(0.01)
            yield process, url
        finally:
            process.terminate()
            process.wait()


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def timed(work):
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def client(url, program, **options):
    opening = f"from pyspark.sql import SparkSession, functions as F\nspark = SparkSession.builder.remote({url!r}).create()\n"
    return subprocess.Popen([sys.executable, "-u", "-W", "ignore", "-c", opening + program], text=True, **options)


def row(title, seconds):
    ours, theirs = (1000 * statistics.median(seconds[name]) for name in SERVERS)
    print(f"| {title} | {ours:.1f} | {theirs:.1f} | {theirs / ours:.1f} |", flush=True)


def launch():
    seconds = {name: [] for name in SERVERS}
    for _ in range(3):
        for name in SERVERS:
            start = time.perf_counter()
            with server(name) as (_, url):
                program = f"print(spark.sql({SMALL.format(0)!r}).collect()[0][1])"
                with client(url, program, stdout=subprocess.PIPE) as python:
                    assert python.stdout.readline() == "40\n"
                    seconds[name].append(time.perf_counter() - start)
    row("From launch to the first answer", seconds)


def queries():
    def small(spark, turn):
        return [spark.sql(SMALL.format(100 * turn + i)).collect() for i in range(100)]

    def large(spark, _):
        frame = spark.sql(WIDE).toPandas()
        return len(frame), frame["id"].sum(), frame["name"].iloc[-1], frame["seen"].max()

    with server("Sinter") as (_, ours), server("Spark") as (_, theirs):
        sessions = {name: SparkSession.builder.remote(url).create() for name, url in zip(SERVERS, (ours, theirs))}
        for spark in sessions.values():
            # pandas is slow to convert timestamps in any other zone, which would hide the servers' own times.
            spark.conf.set("spark.sql.session.timeZone", "UTC")
        for title, work, count in (("A small query", small, 100), ("`toPandas` of 5 million rows", large, 1)):
            seconds = {name: [] for name in SERVERS}
            for turn in range(6):
                answers = []
                for name in SERVERS:
                    taken, answer = timed(lambda: work(sessions[name], turn))
                    seconds[name] += [taken / count] if turn >= 3 else []
                    answers.append(answer)
                assert answers[0] == answers[1], title
            row(title, seconds)
        for spark in sessions.values():
            spark.stop()


def tpch():
    print("\n| TPC-H's 22 queries at scale 1 (ms) | JDBC | PySpark | PySpark / JDBC | Python's processor time |\n|---|--:|--:|--:|--:|")
    tpch_from("From memory")
    with tempfile.TemporaryDirectory() as folder:
        tpch_from("From Parquet", folder)


def tpch_from(title, *folder):
    jars = [ROOT / "engine-connect/target/sinter-server.jar", ROOT / "engine-bench/target/benchmarks.jar"]
    command = ["java", "--class-path", os.pathsep.join(map(str, jars)), HERE / "TpchServer.java", "1", *folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as java:
        url, *texts = java.stdout.readline().split()
        texts = [base64.b64decode(text).decode() for text in texts]
        spark = SparkSession.builder.remote(url).create()
        seconds = {way: [[] for _ in texts] for way in ("JDBC", "PySpark", "Python")}
        for turn in range(8):
            for number, text in enumerate(texts):
                counts = set()
                # The second of two runs finds the caches warm, so the two ways take turns at going first.
                for way in sorted(("JDBC", "PySpark"), reverse=turn % 2 == 1):
                    if way == "JDBC":
                        print(number, file=java.stdin)
                        taken, count = map(float, java.stdout.readline().split())
                    else:
                        start = time.process_time()
                        taken, count = timed(lambda: len(spark.sql(text).collect()))
                        seconds["Python"][number].append(time.process_time() - start)
                    seconds[way][number].append(taken)
                    counts.add(count)
                assert len(counts) == 1, text
        spark.stop()
    jdbc, remote, python = (sum(1000 * statistics.median(times[4:]) for times in each) for each in seconds.values())
    print(f"| {title} | {jdbc:.0f} | {remote:.0f} | {remote / jdbc:.2f} | {python:.0f} |", flush=True)


WORK = (
    "spark.range(10**13).groupBy(F.col('id') % 500000).count().collect()",
    "[row for row in spark.range(10**10).selectExpr('id', 'string(id)').toLocalIterator() if row.id < 0]",
    "spark.range(10**10).select(F.sum(F.udf(lambda x: x + 1, 'long')('id'))).collect()",
    "spark.range(9).select(F.udf(lambda x: __import__('time').sleep(3600))('id')).collect()",
)


def clients():
    """In each round, half of sixteen clients finish their work, and half are killed in mid-query."""
    ends = """
frame = spark.range(200000).selectExpr('id % 100 AS k', 'id').cache()
assert frame.groupBy('k').count().count() == 100 and len(frame.toPandas()) == 200000
assert frame.limit(5).select(F.udf(lambda x: 1, 'int')('id')).first()[0] == 1
spark.stop()"""
    chance = random.Random(1)
    print("\n| Round of sixteen clients | Heap, MB | Threads | Child processes |\n|---|--:|--:|--:|")
    with server("Sinter") as (process, url):
        for turn in range(1, 5):
            doomed = [client(url, f"print()\n{WORK[i % len(WORK)]}", stdout=subprocess.PIPE) for i in range(8)]
            others = [client(url, ends) for _ in range(8)]
            for python in doomed:
                python.stdout.readline()
            time.sleep(5)
            for python in doomed:
                time.sleep(chance.random())
                assert python.poll() is None
                python.kill()
                python.wait()
            assert [python.wait() for python in others] == [0] * 8
            time.sleep(SECONDS_TO_NOTICE)
            print("| {} | {:.1f} | {} | {} |".format(turn, *resources(process.pid)), flush=True)


# The server waits for a vanished client to come back, and then keeps idle threads and workers for a while.
SECONDS_TO_NOTICE = 75


def resources(pid):
    def output(*command):
        return subprocess.run(command, capture_output=True, text=True).stdout

    live = re.search(r"Total +\d+ +(\d+)", output("jcmd", str(pid), "GC.class_histogram"))
    return int(live[1]) / 2**20, len(os.listdir(f"/proc/{pid}/task")), len(output("pgrep", "-P", str(pid)).split())


def main():
    warnings.simplefilter("ignore")
    reports = {report.__name__: report for report in (launch, queries, tpch, clients)}
    chosen = [reports[name] for name in sys.argv[1:] or reports]
    # This builds the jar and its class-data archive, which must not be timed.
    subprocess.run([ROOT / "sinter", "run", "--", "true"], check=True)
    if launch in chosen or queries in chosen:
        print(f"| Time (ms) | Sinter | Spark {pyspark.__version__} | Spark / Sinter |\n|---|--:|--:|--:|")
    for report in chosen:
        report()


if __name__ == "__main__":
    main()
