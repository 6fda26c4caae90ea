"""An Office chart as the table of its values."""

import re
from typing import Any

from openpyxl.styles.numbers import is_date_format
from openpyxl.utils.datetime import from_excel

from pincite.documents.formats.cell_formats import displayed
from pincite.documents.formats.grids import Cell, table_of
from pincite.documents.formats.office import whole
from pincite.documents.formats.pieces import Piece, tidy

CHART = "{http://schemas.openxmlformats.org/drawingml/2006/chart}"
LAST_DAY = 2_958_465  # of the year 9999


def chart_table(chart: Any) -> list[Piece]:
    series = list(chart.iter(f"{CHART}ser"))
    values = [_points(_part(one, "val", "yVal")) for one in series]
    names = [Cell(" ".join(_points(_part(one, "tx")).values()), is_header=True) for one in series]
    categories = _categories(_part(series[0], "cat", "xVal")) if series else {}
    rows = [[Cell(name), *(Cell(one.get(key, "")) for one in values)] for key, name in categories.items()]
    return table_of([[Cell(""), *names], *rows])


def _part(series: Any, *names: str) -> Any:
    return next((found for name in names for found in series.findall(f"{CHART}{name}")), None)


def _categories(part: Any) -> dict[int, str]:
    """The innermost level comes first. An outer name, such as a year, stands until the next one begins."""
    levels = [] if part is None else part.findall(f".//{CHART}lvl")
    names, *outer = map(_points, levels or [part])
    for level in outer:
        current = ""
        for place in sorted(names):
            current = level.get(place, current)
            names[place] = f"{current} {names[place]}".strip()
    return names


def _points(part: Any) -> dict[int, str]:
    if part is None:
        return {}
    code = part.findtext(f".//{CHART}formatCode")
    points = part.iter(f"{CHART}pt")
    return {whole(point.get("idx", 0)): _shown(point.findtext(f"{CHART}v", ""), code) for point in points}


def _shown(text: str, code: str | None) -> str:
    if code is None or not re.fullmatch(r"-?\d{1,99}(?:\.\d+)?(?:[eE][-+]?\d\d?)?", text):
        return tidy(text)
    is_date = is_date_format(code) and 0 <= float(text) <= LAST_DAY
    return tidy(displayed(from_excel(float(text)) if is_date else float(text), code))
