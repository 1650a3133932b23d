"""Stands in for spark-submit: runs a Python job here, with the settings and files that the options name."""
import argparse
import json
import os
import re
import sys

KEYS = {"--master": "spark.master", "--name": "spark.app.name", "--files": "spark.files", "--py-files": "spark.submit.pyFiles"}
# These size a cluster or fill a class path, and no answer depends on them.
IGNORED = """--deploy-mode --driver-memory --driver-cores --executor-memory --executor-cores --total-executor-cores --num-executors
    --queue --packages --exclude-packages --repositories --jars --driver-class-path --driver-library-path --class""".split()


def main():
    parser = argparse.ArgumentParser(prog="spark-submit", description="Runs a Python job on Sinter.", allow_abbrev=False)
    for option, key in {**KEYS, "--driver-java-options": "spark.driver.extraJavaOptions"}.items():
        parser.add_argument(option, dest=key, metavar="VALUE")
    parser.add_argument("--conf", "-c", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--properties-file", metavar="FILE")
    parser.add_argument(*IGNORED, help=argparse.SUPPRESS)
    parser.add_argument("--verbose", "-v", "--supervise", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("job", nargs=argparse.REMAINDER, help="a .py file, and its arguments")
    given = parser.parse_args()
    if not given.job or not given.job[0].endswith(".py"):
        parser.error("Not supported: a job that is no .py file. Start a Scala or Java program with java and Spark Connect's client")

    lines = []
    if given.properties_file:
        with open(given.properties_file, encoding="utf-8") as file:
            lines = [line.strip() for line in file if line.strip().startswith("spark.")]
    options = {"spark.app.name": os.path.basename(given.job[0])}
    for line in lines + given.conf:
        pair = re.fullmatch(r"([^\s=]+)(?:\s*=\s*|\s+)(.*)", line, re.DOTALL)
        if not pair:
            parser.error(f"A setting is written KEY=VALUE, unlike {line}")
        options[pair[1]] = pair[2]
    options.update({key: value for key, value in vars(given).items() if key.startswith("spark.") and value})

    # The job imports these before it has a session.
    modules = [os.path.abspath(path) for path in options.get("spark.submit.pyFiles", "").split(",") if path]
    folders = [os.path.dirname(path) if path.endswith(".py") else path for path in modules]
    os.environ["PYTHONPATH"] = os.pathsep.join([os.path.dirname(os.path.abspath(__file__)), *folders, os.environ.get("PYTHONPATH", "")])
    os.environ["SINTER_SUBMITTED"] = json.dumps(options)
    os.execv(sys.executable, [sys.executable, *given.job])


if __name__ == "__main__":
    main()
