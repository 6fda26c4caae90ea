"""A band as colour, shape and word together, so that none of them has to be seen."""

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame

from pincite import Band
from pincite_desktop.icons import icon
from pincite_desktop.theme import MEDIUM, SMALL, colours
from pincite_desktop.widgets import label, row


def band_icon(band: Band) -> QIcon:
    return icon(f"band-{band.name.lower().replace(' ', '-')}", colours().of_band(band)[0])


class BandBadge(QFrame):
    def __init__(self, band: Band, confidence: float) -> None:
        super().__init__()
        text, background = colours().of_band(band)
        shape = label(wrap=False)
        shape.setPixmap(band_icon(band).pixmap(14, 14))
        layout = row(shape, label(f"{band.name} · {confidence:.0%}", "heading", wrap=False), spacing=MEDIUM - 2)
        layout.setContentsMargins(MEDIUM + 2, SMALL, MEDIUM + 2, SMALL)
        self.setLayout(layout)
        self.setStyleSheet(f"QFrame {{ background: {background}; color: {text}; border-radius: 7px; }}")
        self.setAccessibleName(f"Confidence: {band.name}, {confidence:.0%}. {band.advice}.")
