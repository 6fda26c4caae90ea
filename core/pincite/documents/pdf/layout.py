"""What PyMuPDF's layout model sees on a page. It is given no say in the text itself."""

import os
from typing import Any

from pincite.documents.model import Layout, Region
from pincite.documents.page.boxes import rounded
from pincite.documents.pdf.opening import opened
from pincite.documents.pdf.text import upright_turn

HEADER_BORDER = 2  # the model's class for the line under a table's header


def lay_out(path: str, number: int) -> Layout:
    # It makes its own sessions, with a thread for each core. Their stacks count against the worker's memory.
    os.environ["ORT_INTRA_OP_NUM_THREADS"] = "1"
    with opened(path) as document:
        page = document[number - 1]
        page.set_rotation(90 * upright_turn(page))
        page.remove_rotation()
        page.get_layout(return_raw=True)
        return Layout(tuple(map(_region, page.layout_information or ())))


def _region(found: dict[str, Any]) -> Region:
    left, top, _, _ = box = rounded(tuple(found["group_bbox"]))
    grid = found.get("table_grid")
    if not grid:
        return Region(found["class_name"], box)
    across = tuple(round(top + float(y), 1) for y in grid.h_lines)
    down = tuple(round(left + float(x), 1) for x in grid.v_lines)
    header_rows = max((row for row, kind in enumerate(grid.h_cls, 1) if kind == HEADER_BORDER), default=0)
    return Region(found["class_name"], box, across, down, header_rows)
