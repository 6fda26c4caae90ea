"""The About dialog, with the licences of all that Pincite is built on."""

from importlib import metadata

from packaging.requirements import Requirement
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLabel, QPlainTextEdit, QWidget

from pincite_desktop.icons import logo
from pincite_desktop.jobs import Jobs
from pincite_desktop.theme import LARGE, SMALL
from pincite_desktop.widgets import button, column, label, named, row

MODELS = (
    "all-MiniLM-L6-v2 and paraphrase-multilingual-MiniLM-L12-v2, by Sentence Transformers: Apache-2.0",
    "ms-marco-MiniLM-L6-v2, by Sentence Transformers: Apache-2.0",
    "PP-OCR, by PaddlePaddle: Apache-2.0",
)
COPYLEFT = (
    "PyMuPDF is under the AGPL or a commercial licence, and Qt under the LGPL. Both set terms for sharing Pincite."
)


class AboutDialog(QDialog):
    def __init__(self, jobs: Jobs, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("About Pincite")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        mark = QLabel(pixmap=logo().pixmap(48))
        name = label(f"Pincite {metadata.version('pincite')}", "heading", 1.4)
        title = row(mark, column(name, label("Answers from your documents, with the page.", "muted"), spacing=SMALL))
        title.setSpacing(LARGE)
        title.setStretch(1, 1)
        self.licences = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "Third-party licences")
        close = row(None, button("Close", self.accept, "primary"))
        self.setLayout(column(title, label(COPYLEFT), self.licences, close, margin=LARGE + SMALL, spacing=12))
        self.resize(600, 500)
        job = jobs.run(licence_list, self.licences.setPlainText)
        self.finished.connect(lambda: job.drop())


def licence_list() -> str:
    packages = sorted(_dependencies("pincite", {}).values(), key=lambda package: package.name.lower())
    lines = (f"{one.name} {one.version}: {_licence(one)}" for one in packages if one.name != "pincite")
    return "\n".join(["Models", *MODELS, "", "Software", *lines])


def _dependencies(name: str, found: dict[str, metadata.Distribution]) -> dict[str, metadata.Distribution]:
    for package in metadata.distributions(name=name):
        if found.setdefault(package.name, package) is package:
            for needed in map(Requirement, package.requires or ()):
                if not needed.marker or needed.marker.evaluate({"extra": ""}):
                    _dependencies(needed.name, found)
    return found


def _licence(package: metadata.Distribution) -> str:
    """Packages state it in one of three fields. The oldest may hold the licence's whole text."""
    fields = package.metadata
    classified = [
        one.rpartition(":: ")[2] for one in fields.get_all("Classifier") or () if one.startswith("License ::")
    ]
    stated = fields.get_all("License-Expression") or classified or fields.get_all("License") or ["see its own files"]
    return ", ".join(stated).strip().partition("\n")[0]
