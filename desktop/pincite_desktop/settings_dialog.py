"""The settings dialog."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QDialog, QDoubleSpinBox, QFormLayout, QLayout, QWidget

from pincite import SETTING_RANGES, Settings, UsageError
from pincite_desktop.theme import LARGE, MEDIUM
from pincite_desktop.widgets import button, column, folded, frame, label, row

NO_MODEL = False  # beside None for "pick one", and the models' names
NUMBERS = {
    "threshold": (
        "How well a passage must fit",
        2,
        "The relevance threshold. Lower it if too many questions are refused.",
    ),
    "cut_multiplier": (
        "How far behind the best it may be",
        1,
        "The cutoff multiplier. Raise it to use more of the weaker passages.",
    ),
    "cut_floor": ("How near a perfect fit is always used", 2, "The smallest cutoff. Raise it to use more passages."),
    "min_sources": ("Fewest pages to use", 0, "Where that many fit well enough."),
    "max_sources": ("Most pages to use", 0, "More pages make the model slower."),
}


class SettingsDialog(QDialog):
    saved = Signal(object)

    def __init__(self, settings: Settings, models: Sequence[str], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Settings")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        basics, tuning = (QFormLayout(horizontalSpacing=LARGE, verticalSpacing=MEDIUM + 2) for _ in range(2))
        tuning.setContentsMargins(0, 0, 0, 0)
        self.model, self.theme = QComboBox(), QComboBox()
        self.model.addItem("Pick one for me", None)
        for name in dict.fromkeys([*models, *filter(None, [settings.model])]):
            self.model.addItem(name, name)
        self.model.addItem("None: quote the documents", NO_MODEL)
        for text, theme in (("Follow the system", "system"), ("Light", "light"), ("Dark", "dark")):
            self.theme.addItem(text, theme)
        _add(basics, "Model", self.model, "Only models that run on this computer are listed.")
        _add(basics, "Theme", self.theme)
        self.numbers: dict[str, QDoubleSpinBox] = {}
        for name, (title, decimals, advice) in NUMBERS.items():
            self.numbers[name] = field = QDoubleSpinBox(decimals=decimals, singleStep=(1, 0.5, 0.05)[decimals])
            field.setRange(*SETTING_RANGES[name])
            _add(tuning, title, field, advice)
        self._problem = label(role="note")
        self._problem.hide()
        save = button("Save", self._save, "primary")
        buttons = row(
            button("Restore defaults", lambda: self._fill(Settings())),
            None,
            button("Cancel", self.reject),
            save,
        )
        layout = column(
            basics, *folded("Advanced", frame(tuning)), self._problem, buttons, margin=LARGE + 4, spacing=LARGE
        )
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        save.setDefault(True)
        self._fill(settings)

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


def _add(form: QFormLayout, title: str, field: QWidget, advice: str = "") -> None:
    field.setAccessibleName(title)
    name = label(title, wrap=False)
    name.setFixedHeight(field.sizeHint().height())
    form.addRow(name, column(field, *([label(advice, "muted", 0.92, wrap=False)] if advice else []), spacing=2))
