"""Faults that come and go."""

import errno
import os
import sys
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


@contextmanager
def held_open(file):
    """As on Windows, where the file can then be neither replaced nor deleted."""

    def refusing(real):
        def change(path, *others, **options):
            if file in (path, *others):
                error = PermissionError(errno.EACCES, "The file is being used by another process")
                error.winerror = 32
                raise error
            return real(path, *others, **options)

        return change

    if sys.platform == "win32":
        holding = file.open("rb")
    else:
        holding = mock.patch.multiple(os, replace=refusing(os.replace), unlink=refusing(os.unlink))
    with holding:
        yield
