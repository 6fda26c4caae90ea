"""All colours and spacing. Both palettes are complete, because platforms differ in what they supply."""

from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from pincite import BANDS, Band, Theme
from pincite_resources import FOLDER, ICONS

SMALL, MEDIUM, LARGE = 4, 8, 16  # the spacing scale, in pixels

# Pages are white in both themes.
PAPER = QColor("white")
HIGHLIGHT = QColor("#ffe98c")
FOUND = QColor("#ffc9a1")
CURRENT_FOUND = QColor("#ff9d52")
REDLINE = {
    "removed": QColor("#ffd5d2"),
    "weighty removed": QColor("#ff9f99"),
    "added": QColor("#cdf0d6"),
    "weighty added": QColor("#7fdc9b"),
    "moved": QColor("#d6e4ff"),
}
SELECTED = QColor("#b3d1ff")


@dataclass(frozen=True)
class Colours:
    window: str
    surface: str
    sunken: str
    border: str
    text: str
    muted: str
    accent: str  # behind white text
    link: str
    tint: str
    warning: str
    warning_tint: str
    danger: str
    bands: tuple[tuple[str, str], ...]  # text and background, in the order of BANDS

    def of_band(self, band: Band) -> tuple[str, str]:
        return self.bands[BANDS.index(band)]


LIGHT = Colours(
    "#f5f6f8", "#ffffff", "#e6e8ec", "#d8dce3", "#1b2230", "#5a6474", "#2457c5", "#2457c5", "#e6edfc",
    "#7a4b00", "#fdf1d6", "#b3261e",
    (("#0b5d36", "#d3f2df"), ("#0a5f5c", "#d2f1ef"), ("#1c4fa8", "#dde8fc"),
     ("#6f5200", "#fbefc2"), ("#963f00", "#fde3cd"), ("#a51d1d", "#fcdddd")),
)  # fmt: skip
DARK = Colours(
    "#181b21", "#22262e", "#111317", "#363c48", "#e7eaf0", "#a1a9b8", "#3568d4", "#8fb4ff", "#273450",
    "#f3cd7e", "#3a301a", "#ff9d94",
    (("#86e3ad", "#163a27"), ("#7fe0d9", "#143a39"), ("#a5c3ff", "#1f3155"),
     ("#f2d571", "#3d3413"), ("#ffb780", "#452a14"), ("#ffa5a0", "#4a2020")),
)  # fmt: skip


def colours() -> Colours:
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


def apply_theme(theme: Theme) -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    chosen = DARK if theme == "dark" or (theme == "system" and system_is_dark) else LIGHT
    sheet = Template((FOLDER / "style.qss").read_text("utf-8")).substitute(asdict(chosen), icons=ICONS.as_posix())
    if sheet != app.styleSheet():
        app.setStyle("Fusion")
        app.setPalette(_palette(chosen))
        app.setStyleSheet(sheet)


def _palette(chosen: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(chosen.surface), QColor(chosen.window))
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for colour, roles in (
        (chosen.text, texts),
        (chosen.surface, (role.Base, role.ToolTipBase)),
        (chosen.window, (role.AlternateBase,)),
        (chosen.muted, (role.PlaceholderText,)),
        (chosen.accent, (role.Highlight, role.Accent)),
        ("white", (role.HighlightedText,)),
        (chosen.link, (role.Link, role.LinkVisited)),
    ):
        for one in roles:
            palette.setColor(one, QColor(colour))
    for one in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, one, QColor(chosen.muted))
    return palette
