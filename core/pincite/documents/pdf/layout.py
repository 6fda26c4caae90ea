"""What PyMuPDF's layout model sees on a page. It is given no say in the text itself."""

import os
from typing import Any

from pincite.documents.model import Layout, Region
from pincite.documents.page.boxes import rounded
from pincite.documents.page.shapes import Rule
from pincite.documents.pdf.opening import opened
from pincite.documents.pdf.text import rules_across, upright_turn


def lay_out(path: str, number: int) -> Layout:
    # It makes its own sessions, with a thread for each core. Their stacks count against the worker's memory.
    os.environ["ORT_INTRA_OP_NUM_THREADS"] = "1"
    with opened(path) as document:
        page = document[number - 1]
        page.set_rotation(90 * upright_turn(page))
        page.remove_rotation()
        rules = rules_across(page)
        page.get_layout(return_raw=True)
        return Layout(tuple(_region(found, rules) for found in page.layout_information or ()))


def _region(found: dict[str, Any], rules: list[Rule]) -> Region:
    left, top, right, bottom = box = rounded(tuple(found["group_bbox"]))
    grid = found.get("table_grid")
    if not grid:
        return Region(found["class_name"], box)
    seen = [round(top + float(y), 1) for y in grid.h_lines]
    drawn = [round(r.at, 1) for r in rules if top < r.at < bottom and r.end - r.start > 0.8 * (right - left)]
    down = tuple(round(left + float(x), 1) for x in grid.v_lines)
    return Region(found["class_name"], box, tuple(sorted({*seen, *drawn})), down)
