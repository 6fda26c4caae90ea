"""Random days in a library's life. PINCITE_SEEDS=100 runs the long form."""

import os
import random
from contextlib import nullcontext
from itertools import count

import pytest

from pincite.documents import jobs
from pincite.store.files import content_hash
from pincite.store.removed import VERSIONS_KEPT
from support.faults import failing
from support.pdfs import lines_pdf

SEEDS = int(os.environ.get("PINCITE_SEEDS", "3"))
STEPS = 60


class User:
    """Knows of the library only what it was told: which files were taken in, and what the user erased."""

    def __init__(self, library, folder, seed):
        self.library, self.random, self.numbers = library, random.Random(seed), count()
        self.folders = [folder / "loose", folder / "watched", library.folders.inbox]
        for one in self.folders:
            one.mkdir(exist_ok=True)
        library.folders.watch(folder / "watched")
        self.owed = set()  # contents

    def place(self):
        return self.random.choice(self.folders) / self.random.choice(["a.pdf", "b.pdf"])

    def file(self):
        files = sorted(file for folder in self.folders for file in folder.iterdir())
        return self.random.choice(files) if files else self.edit()

    def edit(self):
        return lines_pdf(self.place(), [f"The crate number {next(self.numbers)} is shipped to the harbour."])

    def damage(self):
        self.file().write_text(f"%PDF-1.7 cut short {next(self.numbers)}")

    def rename(self):
        self.file().replace(self.place())

    def delete(self):
        self.file().unlink()

    def add(self):
        file = self.random.choice([self.file, self.edit])()
        self.library.add(file, collection=self.random.choice([None, None, "Mine"]))

    def sync(self):
        for _ in range(self.random.choice([1, 2, 2])):
            self.library.sync()

    def restart(self):
        self.library.resume()

    def move(self):
        for document in self.one_of(self.library.documents()):
            self.library.move([document.id], self.random.choice(["Mine", "Documents"]))

    def recover(self):
        for removed in self.one_of(self.library.removed()):
            assert self.library.recover(removed.id).content == removed.content

    def erase(self):
        for document in self.one_of(self.library.documents()):
            self.owed -= {
                document.content,
                *(one.content for one in self.library.removed() if one.path == document.path),
            }
            self.library.remove(document.id)

    def one_of(self, things):
        return self.random.sample(things, min(1, len(things)))

    def step(self):
        acts = [self.edit, self.add, self.sync] * 3
        acts += [self.damage, self.rename, self.rename, self.delete, self.restart, self.move, self.recover, self.erase]
        before = self.library.removed()
        with failing(jobs.read) if self.random.random() < 0.15 else nullcontext():
            self.random.choice(acts)()
        self.check(before)

    def check(self, removed_before):
        removed = self.library.removed()
        in_library = {document.content for document in self.library.documents() if document.content}
        held = in_library | {one.content for one in removed}
        for old in removed_before:
            newer = [one for one in removed if one.cause == "replaced" and one.id > old.id and one.path == old.path]
            if old.cause == "replaced" and len(newer) >= VERSIONS_KEPT:
                self.owed.discard(old.content)
        assert self.owed <= held
        assert {content_hash(file) for file in self.library.home.glob("files/*")} == held
        self.owed |= in_library


@pytest.mark.parametrize("seed", range(SEEDS))
def test_what_the_user_added_and_did_not_erase_is_in_the_library_or_the_removed_list(library, tmp_path, seed):
    user = User(library, tmp_path, seed)
    for _ in range(STEPS):
        user.step()
    assert user.owed
