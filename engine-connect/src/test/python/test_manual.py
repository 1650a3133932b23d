"""The manual's examples in Python."""
import os
import pathlib
import re
import subprocess
import sys

ROOT = pathlib.Path(__file__).resolve().parents[4]


def test_the_servers_page():
    program, printed = re.search(r"(?s)```python\n(.*?)```\s*```text\n(.*?)```", (ROOT / "docs/connect.md").read_text()).groups()
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == printed.strip()


def test_the_readme(tmp_path):
    lines, printed = re.search(r"```sh\n(echo [^`]*# prints (\w+)\n)```", (ROOT / "README.md").read_text()).groups()
    (tmp_path / "sinter").symlink_to(ROOT / "sinter")
    plain = {key: value for key, value in os.environ.items() if not re.match("SPARK_|PYTHONPATH$", key)}
    assert subprocess.check_output(["sh", "-ec", lines], cwd=tmp_path, env=plain, text=True).strip() == printed
