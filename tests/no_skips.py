"""A pytest plugin for CI, where a skipped test means that something was not installed."""

import pytest


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nSome tests were skipped, and here every test must run.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
