"""The dialog in which a grid's documents are chosen."""

from collections.abc import Callable, Sequence, Set

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem, QWidget

from pincite import DEFAULT_COLLECTION, Document
from pincite_desktop.dialogs import Prompt
from pincite_desktop.widgets import named

STATES = (Qt.CheckState.Unchecked, Qt.CheckState.Checked)


def choose_documents(
    parent: QWidget, among: Sequence[Document], ticked: Set[int], action: Callable[[list[int]], object]
) -> None:
    choices, everything = named(QListWidget(), "Documents for the grid"), named(QCheckBox("All"), "All")
    choices.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    choices.setSpacing(2)
    choices.setMinimumHeight(280)
    items = []
    for document in among:
        place = "" if document.collection == DEFAULT_COLLECTION else f"{document.collection} › "
        items.append(QListWidgetItem(place + document.name, choices))
        items[-1].setCheckState(STATES[document.id in ticked])
    everything.setChecked(all(document.id in ticked for document in among))

    def tick_all(is_on: bool) -> None:
        for item in items:
            item.setCheckState(STATES[is_on])

    everything.clicked.connect(tick_all)
    advice = "Each gets a row. You can also drop new files on the grid."
    prompt = Prompt(parent, "Add documents to the grid", advice, "Add", everything, choices)
    pairs = list(zip(among, items, strict=True))
    prompt.accepted.connect(lambda: action([one.id for one, item in pairs if item.checkState() == STATES[True]]))
    prompt.open()
