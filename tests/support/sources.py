"""Files of other formats, read as intake reads them."""

import shutil

from pincite.documents import jobs
from pincite.documents.structure.model import Tree


def written(file, content):
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return file


def pages_path(file):
    return str(file.with_name("copy.pdf"))


def read(file):
    copy = shutil.copyfile(file, pages_path(file))
    jobs.prepare(copy, file.suffix, None)
    return jobs.read(copy, source=None if file.suffix == ".pdf" else str(file.with_name(f"copy{file.suffix}")))


def passages(file):
    return read(file).passages


def text_of(file):
    return "\n".join(passage.text for passage in passages(file))


def blocks(file):
    return Tree.decoded(read(file).tree).blocks


def outline(file):
    return [(block.kind, block.text) for block in blocks(file)]


def texts(file):
    return [block.text for block in blocks(file)]
