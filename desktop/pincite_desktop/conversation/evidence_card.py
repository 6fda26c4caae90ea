"""One piece of evidence under an answer. A click opens its page."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QPushButton, QWidget

from pincite import DEFAULT_COLLECTION, RECOGNISED, Evidence, relevance_word
from pincite_desktop.theme import MEDIUM
from pincite_desktop.widgets import OneLine, column, label, row, tooltip

LONGEST_QUOTE = 600  # characters; a list may have thousands


def document_text(evidence: Evidence) -> str:
    return (
        evidence.document
        if evidence.collection == DEFAULT_COLLECTION
        else f"{evidence.collection} › {evidence.document}"
    )


def relevance_text(evidence: Evidence) -> str:
    return _fit(evidence).capitalize() + ("" if evidence.chosen_for else f", {evidence.relevance:.2f}")


def _fit(evidence: Evidence) -> str:
    """The relevance of a passage that the user chose is no measurement."""
    return "your choice" if evidence.chosen_for else f"{relevance_word(evidence.relevance)} relevance"


def _without_headings(evidence: Evidence) -> str:
    """One line has no room for them."""
    lines = evidence.text.split("\n")
    return " ".join([line for line in lines if line not in evidence.heading] or lines)


class EvidenceCard(QPushButton):
    def __init__(self, evidence: Evidence, numbered: bool = True, quote: str = "") -> None:
        """A `quote` shows on several lines, in place of the passage on one."""
        super().__init__()
        self.setProperty("role", "evidence")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the cursor in the question box
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName(f"Open source {evidence.n}: {evidence.source}")
        self.setToolTip(tooltip(f"{evidence.source}\n{relevance_text(evidence)}"))
        text = f"{RECOGNISED}: " * evidence.recognised + (quote or _without_headings(evidence))
        title = row(
            *([label(str(evidence.n), "number", wrap=False)] if numbered else []),
            OneLine(document_text(evidence), "heading", Qt.TextElideMode.ElideMiddle),
            label(f"{evidence.pages} · {_fit(evidence)}", "muted", wrap=False),
        )
        body = label(text[:LONGEST_QUOTE] + "…" * (len(text) > LONGEST_QUOTE)) if quote else OneLine(text, "muted")
        self._layout = column(title, body, margin=MEDIUM, spacing=3)
        self.setLayout(self._layout)
        policy = self.sizePolicy()
        policy.setHeightForWidth(bool(quote))
        policy.setVerticalPolicy(policy.Policy.Preferred if quote else policy.Policy.Fixed)
        policy.setHorizontalPolicy(policy.Policy.Ignored)
        self.setSizePolicy(policy)
        for child in self.findChildren(QWidget):
            child.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def sizeHint(self) -> QSize:
        return self._layout.sizeHint()
