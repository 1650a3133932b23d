"""Lets a program that was written for a local Spark use the server that `sinter run` has started.

Python imports this module as it starts. It does nothing until the program imports PySpark, whose modules are then changed
by the files beside this one.
"""
import importlib.machinery
import importlib.util
import os
import sys

HERE = os.path.dirname(os.path.abspath(__file__))

# The function that is called with each module once it is loaded.
CHANGES = {
    "pyspark.context": ("sinter_context", "adapt_context"),
    "pyspark.core.context": ("sinter_context", "adapt_context"),
    "pyspark.sql.context": ("sinter_context", "adapt_sql_context"),
    "pyspark.sql.session": ("sinter_sessions", "adapt_builder"),
    "pyspark.sql.connect.session": ("sinter_sessions", "adapt_sessions"),
    "pyspark.sql.connect.client.reattach": ("sinter_sessions", "adapt_results"),
}


class AfterImport:
    """Finds no module of its own, but changes some of PySpark's, and Delta Lake's tables, which need a JVM."""

    def find_spec(self, name, path, target=None):
        if name == "delta.tables" and any(os.path.isfile(os.path.join(each, "pip_utils.py")) for each in path):
            return importlib.util.spec_from_file_location(name, os.path.join(HERE, "sinter_delta.py"))
        if name not in CHANGES:
            return None
        spec = importlib.machinery.PathFinder.find_spec(name, path)
        if spec is not None:
            spec.loader = ChangingLoader(spec.loader, *CHANGES[name])
        return spec


class ChangingLoader:
    def __init__(self, loader, module, function):
        self._loader = loader
        self._module = module
        self._function = function

    def exec_module(self, module):
        self._loader.exec_module(module)
        getattr(importlib.import_module(self._module), self._function)(module)

    def __getattr__(self, name):
        return getattr(self._loader, name)


def run_hidden_sitecustomize():
    others = [entry for entry in sys.path if os.path.abspath(entry) != HERE]
    spec = importlib.machinery.PathFinder.find_spec("sitecustomize", others)
    if spec is not None:
        spec.loader.exec_module(importlib.util.module_from_spec(spec))


sys.meta_path.insert(0, AfterImport())
run_hidden_sitecustomize()
