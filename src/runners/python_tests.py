"""Starts pytest, unittest or Django's runner, and writes the journal that journal.ts describes."""

from __future__ import annotations

import importlib
import json
import os
import runpy
import sys
import time
import traceback
from typing import Any, Callable


class Journal:
    def __init__(self, order: dict[str, Any]) -> None:
        self.root: str = order["root"]
        self.file = open(order["journal"], "w", encoding="utf-8", buffering=1)
        self.owner = os.getpid()

    def write(self, **entry: object) -> None:
        # A runner's workers report to it, and it reports here.
        if os.getpid() == self.owner:
            self.file.write(json.dumps(entry) + "\n")

    def describe(self, error: BaseException) -> str:
        """The error, with only those frames of its trace that are in the project."""
        frames = [it for it in traceback.extract_tb(error.__traceback__) if it.filename.startswith(self.root)]
        return "".join([*traceback.format_list(frames[-8:]), *traceback.format_exception_only(type(error), error)])


class PytestPlugin:
    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.folder = ""
        self.finished = 0

    def pytest_sessionstart(self, session: Any) -> None:
        self.folder = str(session.config.rootdir)

    def write(self, name: str, **facts: object) -> None:
        self.journal.write(name=name, file=os.path.join(self.folder, name.partition("::")[0]), **facts)

    def pytest_collectreport(self, report: Any) -> None:
        if not report.passed:
            self.write(report.nodeid, outcome="crashed" if report.failed else "skipped", message=report.longreprtext)

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.write(nodeid)

    def pytest_runtest_logreport(self, report: Any) -> None:
        if report.passed and (report.when != "call" or hasattr(report, "context")):
            return
        summary = getattr(getattr(report.longrepr, "reprcrash", None), "message", "")
        is_assertion = not summary or summary.startswith(("assert", "AssertionError", "Failed"))
        outcome = "crashed" if report.failed and not is_assertion else report.outcome
        if outcome in ("passed", "failed", "crashed", "skipped"):
            facts = {"message": report.longreprtext, "printed": report.capstdout, "timeMs": report.duration * 1000}
            self.write(report.nodeid, outcome=outcome, **facts)

    def pytest_runtest_logfinish(self) -> None:
        self.finished += 1

    def pytest_sessionfinish(self, session: Any) -> None:
        self.journal.write(isComplete=self.finished >= session.testscollected)


def run_pytest(journal: Journal, tests: list[str]) -> int:
    import pytest

    plugin = PytestPlugin(journal)

    class CoverageFloor:
        """A floor on coverage is for the whole suite, and says nothing about the tests that were chosen."""

        @pytest.hookimpl(hookwrapper=True, tryfirst=True)
        def pytest_load_initial_conftests(self, early_config: Any) -> Any:
            early_config.known_args_namespace.cov_fail_under = 0
            try:
                (yield).get_result()
            except Exception as error:
                cause = getattr(error, "cause", None) or error.__cause__
                if cause:
                    journal.write(name="conftest.py", outcome="crashed", message=journal.describe(cause))

    sys.argv[:] = ["pytest"]
    return int(pytest.main(["--tb=short", "--continue-on-collection-errors", *tests], plugins=[plugin, CoverageFloor()]))


def report_unittest_results(journal: Journal) -> None:
    """Every runner that is built on unittest tells this class of each test."""
    import unittest

    began = [0.0]

    def write(test: Any, **facts: object) -> None:
        case = getattr(test, "test_case", test)
        module = type(case).__module__
        file = getattr(sys.modules.get(module), "__file__", None) or ""
        if not file.startswith(journal.root):
            return journal.write(name=test.id(), **facts)
        # Tests have pytest's names for them, whichever of the two runs them.
        name = f"{os.path.relpath(file).replace(os.sep, '/')}::{test.id().removeprefix(module + '.').replace('.', '::', 1)}"
        journal.write(name=name, file=file, **facts)

    def start(test: Any) -> None:
        began[0] = time.perf_counter()
        write(test)

    def end(test: Any, outcome: str, message: str = "") -> None:
        printed = getattr(sys.stdout, "getvalue", str)()
        write(test, outcome=outcome, message=message, printed=printed, timeMs=began[0] and (time.perf_counter() - began[0]) * 1000)

    def fail(test: Any, err: Any) -> None:
        end(test, "failed" if isinstance(err[1], AssertionError) else "crashed", journal.describe(err[1]))

    def extend(method: str, report: Callable[..., object]) -> None:
        original = getattr(unittest.TextTestResult, method)

        def extended(result: object, *args: Any) -> None:
            report(*args)
            original(result, *args)

        setattr(unittest.TextTestResult, method, extended)

    extend("startTest", start)
    extend("addSuccess", lambda test: end(test, "passed"))
    extend("addError", fail)
    extend("addFailure", fail)
    extend("addSubTest", lambda test, subtest, err: err and fail(test, err))
    extend("addSkip", lambda test, reason: end(test, "skipped", reason))
    extend("addExpectedFailure", lambda test, err: end(test, "skipped", "It is expected to fail."))
    extend("addUnexpectedSuccess", lambda test: end(test, "failed", "It passed, but is marked as expected to fail."))
    extend("stopTestRun", lambda: journal.write(isComplete=True))


def run_unittest(journal: Journal, tests: list[str]) -> int:
    import unittest

    report_unittest_results(journal)
    suite = unittest.TestSuite()
    for file in tests:
        # A file is imported as a member of its package, if it is in one.
        folder, name = os.path.split(os.path.splitext(os.path.abspath(file))[0])
        while os.path.exists(os.path.join(folder, "__init__.py")):
            folder, package = os.path.split(folder)
            name = f"{package}.{name}"
        sys.path.insert(0, folder)
        try:
            suite.addTest(unittest.defaultTestLoader.loadTestsFromModule(importlib.import_module(name)))
        except BaseException as error:
            outcome = "skipped" if isinstance(error, unittest.SkipTest) else "crashed"
            journal.write(name=file, file=os.path.abspath(file), outcome=outcome, message=journal.describe(error))
    return int(not unittest.TextTestRunner(buffer=True).run(suite).wasSuccessful())


def run_django(journal: Journal, tests: list[str]) -> int:
    report_unittest_results(journal)
    labels = [os.path.splitext(test)[0].replace("/", ".") for test in tests]
    sys.argv[:] = ["manage.py", "test", "--noinput", *labels]
    try:
        runpy.run_path(os.path.abspath("manage.py"), run_name="__main__")
    except SystemExit as ending:
        return int(bool(ending.code))
    except Exception as error:
        journal.write(name="manage.py", outcome="crashed", message=journal.describe(error.__cause__ or error))
        return 1
    return 0


def main() -> None:
    order = json.loads(sys.argv.pop())
    # This is the path of `python -m`, and then the folders from which an uninstalled project imports itself.
    sys.path[:1] = [os.getcwd(), *order["firstPaths"]]
    sys.path.extend(order["lastPaths"])
    run = {"pytest": run_pytest, "unittest": run_unittest, "Django": run_django}[order["runner"]]
    status = run(Journal(order), order["tests"])
    for stream in (sys.stdout, sys.stderr):
        stream.flush()
    # A server that a test left running must not hold the run up.
    os._exit(status)


# A pool of processes imports this file again in each of them.
if __name__ == "__main__":
    main()
