"""A long generated contract, and edits planted in it."""

import io
import random
from copy import deepcopy

import pymupdf

from support.pdfs import save

WHO = ["The Supplier", "The Customer", "Each party", "The site manager", "The auditor", "A subcontractor"]
VERBS = ["inspect", "deliver", "replace", "insure", "record", "approve", "store", "return", "calibrate", "label"]
KINDS = ["spare", "hired", "damaged", "imported", "sealed", "long-term", "shared", "portable", "outdoor", "licensed"]
THINGS = ["pumps", "valves", "cables", "drawings", "vehicles", "samples", "meters", "filters", "permits", "boilers"]
WHEN = ["delivery", "a written request", "the yearly review", "any fault", "the end of the term", "payment"]
STYLE = "* {font-family: sans-serif} p, td, th {font-size: 10pt} td, th {border: 0.5pt solid black; padding: 3pt}"


def sentence(rng):
    what = f"{rng.choice(VERBS)} the {rng.choice(KINDS)} {rng.choice(THINGS)} of depot {rng.randrange(100, 999)}"
    return f"{rng.choice(WHO)} shall {what} within {rng.randrange(2, 90)} days of {rng.choice(WHEN)}."


def clause(rng):
    return " ".join(sentence(rng) for _ in range(rng.randint(1, 5)))


def contract(seed, sections):
    """Each section is a title, its clauses and the rows of its table."""
    rng = random.Random(seed)
    return [
        (
            f"{rng.choice(KINDS).capitalize()} {rng.choice(THINGS)} in zone {number + 100}",
            [clause(rng) for _ in range(8)],
            [[f"Part {number}-{n}", rng.choice(THINGS), str(rng.randrange(10, 999))] for n in range(6)]
            if number % 4 == 1
            else [],
        )
        for number in range(sections)
    ]


def edited(sections, seed):
    """A copy with an edit in each section, and each edit's kind with the text that shows it."""
    rng, sections, planted = random.Random(seed), deepcopy(sections), []
    for number, (_, clauses, rows) in enumerate(sections):
        at, kind = rng.randrange(7), rng.choice(["figure", "negation", "word", "sentence", "added", "removed", "moved"])
        if rows:
            row = rng.choice(rows)
            row[2] = str(int(row[2]) + 1000)
            planted.append(("changed", row[2]))
        if kind == "added":
            clauses.insert(at, clause(rng))
            planted.append((kind, clauses[at]))
        elif kind == "removed" or (kind == "moved" and number < 2):
            planted.append(("removed", clauses.pop(at)))
        elif kind == "moved":
            planted.append((kind, clauses[at]))
            sections[rng.randrange(number - 1)][1].append(clauses.pop(at))
        else:
            old, new = {
                "figure": ("within ", "within 1"),
                "negation": ("shall", "shall not"),
                "word": (" days", " weeks"),
                "sentence": (".", f". {sentence(rng)}"),
            }[kind]
            clauses[at] = clauses[at].replace(old, new, 1)
            planted.append(("changed", clauses[at]))
    return sections, planted


def contract_pdf(path, sections, paper, header):
    html = ["<h1>Supply Agreement</h1>"]
    for number, (title, clauses, rows) in enumerate(sections, 1):
        html += [f"<h2>{number}. {title}</h2>", *(f"<p>{number}.{n} {text}</p>" for n, text in enumerate(clauses, 1))]
        if rows:
            cells = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows)
            head = "<tr><th>Item</th><th>Goods</th><th>Price</th></tr>"
            html.append(f'<table style="border-collapse: collapse">{head}{cells}</table>')
    sheet, laid_out = pymupdf.paper_rect(paper), io.BytesIO()
    writer = pymupdf.DocumentWriter(laid_out)
    body = pymupdf.Rect(60, 70, sheet.width - 60, sheet.height - 70)
    pymupdf.Story("".join(html), user_css=STYLE).write(writer, lambda *_: (sheet, body, None))
    writer.close()
    with pymupdf.open(stream=laid_out) as document:
        for page in document:
            page.insert_text((60, 35), header, fontsize=8)
            page.insert_text((60, sheet.height - 25), f"Page {page.number + 1} of {len(document)}", fontsize=8)
        return save(document, path)
