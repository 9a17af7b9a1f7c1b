"""What LeetCode gives a Python solution before its first line."""

from __future__ import annotations

import importlib
import importlib.util
import os
import sys
import types
from contextlib import redirect_stdout, suppress
from typing import Any

# In LeetCode's order, which decides that `pow` is the built-in and `random` the module.
MODULES = (
    "string re datetime collections heapq bisect copy math random statistics "
    "itertools functools operator io sys json"
).split()
SORTED_CONTAINERS = ("SortedList", "SortedKeyList", "SortedDict", "SortedSet")
INSTALLED_AT_LEETCODE = ("sortedcontainers", "numpy", "pandas")


def implicit_names() -> dict[str, Any]:
    names: dict[str, Any] = {}
    for module in [*MODULES, "builtins"]:
        exec(f"from {module} import *", names)
    names.update({module: importlib.import_module(module) for module in MODULES})
    exec("from typing import *", names)
    # The aliases that `typing` has under these names cannot all be instantiated.
    exec("from collections import ChainMap, Counter, OrderedDict", names)
    return names


IMPLICIT = implicit_names()


def module_for(program: dict[str, Any], name: str) -> dict[str, Any]:
    """Registers a module for the solution, as dataclasses and pickle expect, and returns its globals."""
    module = sys.modules[name] = types.ModuleType(name)
    scope = vars(module)
    if program["implicitImports"]:
        scope.update(IMPLICIT)
    scope["__file__"] = os.path.abspath("solution.py")
    if "project" in program:
        enter_project(program["project"], module, is_whole="whole" in program)
    scope.update({node["name"]: define_node(node) for node in program["nodeClasses"]})
    if any(container in program["code"] for container in ("sortedcontainers", *SORTED_CONTAINERS)):
        containers = sorted_containers()
        if program["implicitImports"]:
            scope.update({container: getattr(containers, container) for container in SORTED_CONTAINERS})
            scope["sortedcontainers"] = containers
    return scope


def enter_project(project: dict[str, Any], module: types.ModuleType, is_whole: bool) -> None:
    """Makes the solution a module of the user's project, of which the sandbox has a mirror."""
    harness = os.path.dirname(os.path.abspath(__file__))
    # The project may have modules with the names of ours.
    for file in os.listdir(harness):
        sys.modules.pop(file.removesuffix(".py"), None)
    # A package's own folder comes last, so that its `html.py` does not hide the standard one.
    packages = [it for it in project["paths"] if os.path.isfile(os.path.join(it, "__init__.py"))]
    sys.path[:] = [*(it for it in project["paths"] if it not in packages), *sys.path, *packages]
    module.__file__ = project["file"]
    is_package = os.path.basename(project["file"]) == "__init__.py"
    module.__package__ = project["name"] if is_package else project["name"].rpartition(".")[0]
    if is_package:
        module.__path__ = [os.path.dirname(project["file"])]
    # The embedded engine has files of its own, so Assay cannot furnish its folder.
    for name in os.listdir(project["folder"]) if sys.platform == "emscripten" and not is_whole else []:
        with suppress(OSError):
            os.symlink(os.path.join(project["folder"], name), name)


class OwnModule:
    """Finds and loads the solution for whatever imports it, so that no part of the project runs the disk's text."""

    def __init__(self, name: str, code: types.CodeType) -> None:
        self.name, self.code = name, code

    def find_spec(self, name: str, *_: object) -> object:
        return importlib.util.spec_from_loader(name, self) if name == self.name else None

    def create_module(self, _: object) -> types.ModuleType:
        sys.modules["solution"].__name__ = self.name
        return sys.modules["solution"]

    def exec_module(self, module: types.ModuleType) -> None:
        exec(self.code, vars(module))


def set_up(program: dict[str, Any]) -> None:
    """Runs the code that the solution needs before it can be loaded. What that prints is not the solution's output."""
    with redirect_stdout(sys.stderr):
        exec(program.get("observing", {}).get("setup", ""), {})


def load(program: dict[str, Any], code: types.CodeType, scope: dict[str, Any]) -> None:
    """Runs the solution's top level, after the packages around it as an import would."""
    name = program.get("project", {}).get("name")
    is_imported = name is not None and name.partition(".")[0] not in sys.modules
    if is_imported:
        sys.meta_path.insert(0, OwnModule(name, code))
    set_up(program)
    if is_imported:
        importlib.import_module(name)
    else:
        exec(code, scope)


def node_fields(program: dict[str, Any]) -> dict[str, list[str]]:
    return {node["name"]: [field["name"] for field in node["fields"]] for node in program["nodeClasses"]}


def is_lacking(error: BaseException, program: dict[str, Any]) -> bool:
    """Whether the error comes of what this machine or the embedded Python lacks, and not of the code."""
    if isinstance(error, OverflowError) and sys.platform == "emscripten":
        # Lengths and indices have 32 bits there.
        return "ssize_t" in str(error) or "index-sized" in str(error)
    if not isinstance(error, ModuleNotFoundError):
        return hasattr(error, "is_lacking")
    return program["standalone"] or (error.name or "").split(".")[0] in INSTALLED_AT_LEETCODE


def sorted_containers() -> types.ModuleType:
    if not importlib.util.find_spec("sortedcontainers"):
        sys.modules["sortedcontainers"] = importlib.import_module("sorted_stand_in")
    return importlib.import_module("sortedcontainers")


def define_node(description: dict[str, Any]) -> type:
    """Compiles the constructor, since solutions call it in their inner loops."""
    defaults = {"integer": "0", "boolean": "False", "node": "None", "nodes": "None"}
    fields = [(field["name"], field["type"]) for field in description["fields"]]
    lines = [
        f"class {description['name']}:",
        f"  def __init__(self, {', '.join(f'{name}={defaults[kind]}' for name, kind in fields)}):",
        *(f"    self.{name} = {name}" + (f" if {name} is not None else []" if kind == "nodes" else "") for name, kind in fields),
    ]
    scope: dict[str, Any] = {"__name__": "solution"}
    exec("\n".join(lines), scope)
    return scope[description["name"]]
