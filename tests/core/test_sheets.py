import csv
import io
from datetime import date, datetime, time, timedelta

import openpyxl
import pytest
from openpyxl.styles import Font

from pincite import UnreadableFileError, limits
from pincite.documents.formats.cell_formats import displayed
from support.office_files import saved, unzipped, zipped
from support.sources import blocks, outline, texts, written

ROWS = [["Item", "Price, net", "Note"], ["Café table", "1,50", 'The "big" one;\nblue'], ["Stool", "", "£5 off"]]
READ = [
    "Item | Price, net | Note",
    'Item: Café table | Price, net: 1,50 | Note: The "big" one; blue',
    "Item: Stool | Note: £5 off",
]


def csv_file(folder, rows, encoding="utf-8", before="", **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return written(folder / "a.csv", (before + text.getvalue()).encode(encoding))


def workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


@pytest.mark.parametrize(
    "form",
    [
        *({"delimiter": separator} for separator in ",;\t|"),
        *({"encoding": encoding} for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        *({"lineterminator": ending, "quoting": csv.QUOTE_ALL} for ending in ("\n", "\r")),
        {"delimiter": ";", "before": "sep=;\n"},
    ],
    ids=str,
)
def test_a_csv_file_reads_the_same_however_it_was_saved(tmp_path, form):
    assert texts(csv_file(tmp_path, ROWS, **form)) == READ


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_title_and_empty_rows_and_columns_change_no_row(tmp_path, kind):
    rows = [[], ["", "Prices, spring"], ["", "", "", ""], ["", *ROWS[0]], [], ["", *ROWS[1]], [], ["", *ROWS[2], ""]]
    file = csv_file(tmp_path, rows) if kind == "csv" else written(tmp_path / "a.xlsx", saved(workbook(rows)))
    assert outline(file)[-4:] == [("caption", "Prices, spring"), *(("row", text) for text in READ)]


def test_a_long_table_is_one_table_with_its_header_once(tmp_path):
    rows = blocks(csv_file(tmp_path, [["Part", "Stock"], *([f"P{n}", n] for n in range(500))]))
    assert [row.cells for row in rows[1:]] == [(("Part", f"P{n}"), ("Stock", str(n))) for n in range(500)]
    assert len({row.table for row in rows}) == 1
    assert rows[-1].page > 5


def test_a_second_table_has_its_own_header_and_figures_are_no_header(tmp_path):
    rows = [["Part", "Stock"], ["Bolt", 4], [], ["Staff"], ["Name", "Hours"], ["Fitter", 38]]
    assert texts(csv_file(tmp_path, rows))[1:] == [
        "Part: Bolt | Stock: 4",
        "Staff",
        "Name | Hours",
        "Name: Fitter | Hours: 38",
    ]
    assert texts(csv_file(tmp_path, [["Bolt", 4], ["Nut", 7]])) == ["Bolt | 4", "Nut | 7"]


def test_what_stands_around_a_table_is_no_row_of_it(tmp_path):
    rows = [["Report", "Rates", "Draft"], ["Zone", "Days", "Price", "Tax"], ["", "", "EUR", "%"], ["Coast", 2, 19, 5]]
    assert outline(csv_file(tmp_path, [*rows, ["Source: the depot"]])) == [
        ("caption", "Report Rates Draft"),
        ("row", "Zone | Days | Price | Tax"),
        ("row", "EUR | %"),
        ("row", "Zone: Coast | Days: 2 | Price EUR: 19 | Tax %: 5"),
        ("note", "Source: the depot"),
    ]


def test_a_workbook_is_read_as_it_is_shown_and_in_strict_form_too(tmp_path):
    book = workbook([["Zone", "Cost", "Rate", "Due"], ["Coast", 3, 0.125, date(2025, 3, 4)], [None, 4, "=B3*2", "Old"]])
    book.active.title, book.active["C2"].number_format, book.active["D3"].font = "Rates", "0.0%", Font(strike=True)
    book.active.merge_cells("A2:A3")
    book.active.column_dimensions["B"].hidden = True
    book.active["XFD1000000"].font = Font(bold=True)
    expected = ["Rates", "Zone | Rate | Due", "Zone: Coast | Rate: 12.5% | Due: 2025-03-04"]
    expected.append("Zone: Coast | Rate: (not calculated)")
    assert texts(written(tmp_path / "a.xlsx", saved(book))) == expected
    strict = unzipped(saved(book))
    for schema in (b"spreadsheetml", b"officeDocument"):
        usual, own = b"schemas.openxmlformats.org/%s/2006" % schema, b"purl.oclc.org/ooxml/" + schema
        strict = {name: part.replace(usual, own) for name, part in strict.items()}
    assert texts(written(tmp_path / "a.xlsx", zipped(strict))) == expected


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (123456789012, "General", "123456789012"),
        (1234.565, "#,##0.00", "1,234.57"),
        (-1234.5, '"£"#,##0.00', "-£1,234.50"),
        (-1234.5, '_($* #,##0.00_);_($* (#,##0.00);_($* "-"??_);_(@_)', "$ (1,234.50)"),
        (0, '_($* #,##0.00_);_($* (#,##0.00);_($* "-"??_);_(@_)', "$ -"),
        (-5, "0;[Red]0", "-5"),
        (12.5, r"#,##0.00\ [$€-407]", "12.50 €"),
        (0.075, "0%", "8%"),
        (42, "00000", "00042"),
        (5551234567, "[<=9999999]###-####;(###) ###-####", "(555) 123-4567"),
        (2_500_000, '0.0,,"M"', "2.5M"),
        (12345, "0.00E+00", "1.23E+04"),
        (1.5, "# ?/?", "1 1/2"),
        (7, ";;;", ""),
        (True, "General", "TRUE"),
        (datetime(2025, 3, 4), "mm-dd-yy", "2025-03-04"),
        (datetime(2025, 3, 4, 15, 5), "d mmm yyyy h:mm AM/PM", "4 Mar 2025 3:05 PM"),
        (datetime(2025, 3, 4), "[$-409]dddd, dd/mm/yy;@", "Tuesday, 04/03/25"),
        (time(0, 7, 9), "mm:ss", "07:09"),
        (timedelta(hours=37, minutes=30), "[h]:mm", "37:30"),
    ],
)
def test_a_value_is_read_as_excel_displays_it(value, code, shown):
    assert displayed(value, code).strip() == shown


def test_an_open_quotation_mark_and_too_many_cells_are_named(tmp_path, monkeypatch):
    with pytest.raises(UnreadableFileError, match="row 2 is never closed"):
        texts(written(tmp_path / "a.csv", 'Part,Stock\n"Bolt,4\nNut,7\nPin,9\n'))
    monkeypatch.setattr(limits, "CELLS", 5)
    for file in (csv_file(tmp_path, ROWS), written(tmp_path / "a.xlsx", saved(workbook(ROWS)))):
        with pytest.raises(UnreadableFileError, match="limit of 5 table cells"):
            texts(file)
