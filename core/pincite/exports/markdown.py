"""Markdown, with every sign escaped that could start markup."""

import re
from collections.abc import Sequence

from pincite.answers.model import Answer

_SPECIAL = re.compile(r"[\\`*_\[\]<>#|~&!$]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|:(?=//)|(?<=www)\.", re.MULTILINE)


def escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def document(title: str, answers: Sequence[Answer], as_table: bool) -> str:
    parts = [f"# {escaped(title)}"]
    if as_table:
        cells = ([answer.document, answer.text, answer.verdict, "\n".join(answer.footnotes)] for answer in answers)
        rows = ["| " + " | ".join(escaped(cell).replace("\n", "<br>") for cell in row) + " |" for row in cells]
        parts.append("\n".join(["| Document | Answer | Confidence | Sources |", "|---|---|---|---|", *rows]))
    for answer in () if as_table else answers:
        if len(answers) > 1 or answer.question != title:
            parts.append(f"## {escaped(answer.question)}")
        parts += [escaped(block).replace("\n", "  \n") for block in answer.with_citations().split("\n\n")]
    return "\n\n".join(parts) + "\n"
