"""Faults that come and go."""

from contextlib import contextmanager
from unittest import mock

from pincite.documents.workers import Workers
from pincite.errors import PassingFaultError


@contextmanager
def failing(failing_job):
    """That job times out, as it does when the computer sleeps."""

    def run(self, job, *arguments, real=Workers.run, **limits):
        if job is failing_job:
            raise PassingFaultError("Reading the file took more than 30 seconds.")
        return real(self, job, *arguments, **limits)

    with mock.patch.object(Workers, "run", run):
        yield
