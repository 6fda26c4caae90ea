"""The settings dialog."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QDialog, QDoubleSpinBox, QFormLayout, QWidget

from pincite import SETTING_RANGES, Settings, UsageError
from pincite_desktop.theme import LARGE, MEDIUM
from pincite_desktop.widgets import button, column, label, row

NO_MODEL = False  # beside None for "pick one", and the models' names
NUMBERS = {
    "threshold": (
        "Relevance threshold",
        2,
        "Lower it if too many questions are refused. Raise it if too few are.",
    ),
    "cut_multiplier": (
        "Cutoff multiplier",
        1,
        "Raise it to keep more of the passages behind the best one.",
    ),
    "cut_floor": ("Smallest cutoff", 2, "Passages this close to full relevance are always kept."),
    "min_sources": ("Fewest sources", 0, "Pages to use, where that many pass the threshold."),
    "max_sources": ("Most sources", 0, "More pages make the model slower."),
}


class SettingsDialog(QDialog):
    saved = Signal(object)

    def __init__(self, settings: Settings, models: Sequence[str], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Settings")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._form = QFormLayout(horizontalSpacing=LARGE, verticalSpacing=MEDIUM + 2)
        self.model, self.theme = QComboBox(), QComboBox()
        self.model.addItem("Pick one for me", None)
        for name in dict.fromkeys([*models, *filter(None, [settings.model])]):
            self.model.addItem(name, name)
        self.model.addItem("None: quote the documents", NO_MODEL)
        for text, theme in (("Follow the system", "system"), ("Light", "light"), ("Dark", "dark")):
            self.theme.addItem(text, theme)
        self._add("Model", self.model, "Only models that run on this computer are listed.")
        self._add("Theme", self.theme)
        self.numbers: dict[str, QDoubleSpinBox] = {}
        for name, (title, decimals, advice) in NUMBERS.items():
            self.numbers[name] = field = QDoubleSpinBox(decimals=decimals, singleStep=(1, 0.5, 0.05)[decimals])
            field.setRange(*SETTING_RANGES[name])
            self._add(title, field, advice)
        self._problem = label(role="note")
        self._problem.hide()
        save = button("Save", self._save, "primary")
        buttons = row(
            button("Restore defaults", lambda: self._fill(Settings())),
            None,
            button("Cancel", self.reject),
            save,
        )
        self.setLayout(column(self._form, self._problem, buttons, margin=LARGE + 4, spacing=LARGE))
        save.setDefault(True)
        self._fill(settings)

    def _add(self, title: str, field: QWidget, advice: str = "") -> None:
        field.setAccessibleName(title)
        name = label(title, wrap=False)
        name.setFixedHeight(field.sizeHint().height())
        self._form.addRow(
            name, column(field, *([label(advice, "muted", 0.92, wrap=False)] if advice else []), spacing=2)
        )

    def _fill(self, settings: Settings) -> None:
        self.model.setCurrentIndex(
            max(0, self.model.findText(settings.model or "")) if settings.use_model else self.model.count() - 1
        )
        self.theme.setCurrentIndex(self.theme.findData(settings.theme))
        for name, field in self.numbers.items():
            field.setValue(getattr(settings, name))

    def _save(self) -> None:
        model = self.model.currentData()
        numbers: dict[str, Any] = {
            name: field.value() if field.decimals() else int(field.value()) for name, field in self.numbers.items()
        }
        try:
            settings = Settings(model or None, model is not NO_MODEL, theme=self.theme.currentData(), **numbers)
        except UsageError as error:
            self._problem.setText(str(error))
            self._problem.show()
        else:
            self.saved.emit(settings)
            self.accept()
