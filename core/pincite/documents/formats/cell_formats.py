"""A cell's value as Excel displays it under its number format."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import cache

_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|general|am/pm|e[+-]0+|y+|m+|d+|h+|s+|[0#?.,]+|.', re.I | re.S)
_DIGITS = re.compile(r"[.,]*[0#?][0#?.,]*")
_CONDITION = re.compile(r"\[(<=|>=|<>|[<>=])(-?[\d.]+)\]")
_BY_LOCALE = {"mm-dd-yy": "yyyy-mm-dd", "m/d/yy h:mm": "yyyy-mm-dd hh:mm"}  # each computer shows these its own way
_DATE_FIELDS = {"yy": "%y", "yyyy": "%Y", "mm": "%m", "mmm": "%b", "mmmm": "%B", "dd": "%d", "ddd": "%a", "dddd": "%A"}
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)


def displayed(value: object, code: str) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    sections = _sections(_BY_LOCALE.get(code, code))
    if isinstance(value, int | float):
        return _signed(value, sections)
    if isinstance(value, date | time | timedelta):
        return _moment(value, sections[0])
    if code == ";;;":
        return ""
    of_text = sections[-1] if "@" in sections[-1] else ["@"]
    return "".join(str(value) if token == "@" else _literal(token) for token in of_text)


@cache
def _sections(code: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code or "General"):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _literal(token: str) -> str:
    if token[0] == "[":  # a colour, a condition, or a currency with its locale
        return token[2:-1].partition("-")[0] if token[1:2] == "$" else ""
    return {'"': token[1:-1], "\\": token[1:], "_": " ", "*": " "}.get(token[0], token)


def _signed(value: float, sections: list[list[str]]) -> str:
    sign = "-" * (value < 0)
    if any(map(_CONDITION.match, sections[0])):
        return sign + _number(abs(value), next((one for one in sections if _applies(one, value)), ["General"]))
    if value < 0 and len(sections) > 1:
        text = _number(-value, sections[1])
        return text if not text or re.search(r"[-(−]|[A-Z]{2}\s*$", text) else f"-{text}"  # red alone is no sign here
    return sign + _number(abs(value), sections[2 if value == 0 and len(sections) > 2 else 0])


def _applies(section: list[str], value: float) -> bool:
    for condition in filter(None, map(_CONDITION.match, section)):
        bound = float(condition[2])
        return ("<" if value < bound else ">" if value > bound else "=") in condition[1]
    return True


def _number(value: float, tokens: list[str]) -> str:
    places = [at for at, token in enumerate(tokens) if _DIGITS.fullmatch(token)]
    general = f"{value:.15g}" if value == int(value) else f"{value:.10g}"
    texts = [general if token.lower() in ("general", "@") else _literal(token) for token in tokens]
    if not places:
        return "".join(texts)
    pattern = "".join(tokens[at] for at in places)
    if "/" in tokens:
        whole, part = divmod(Fraction(value).limit_denominator(10 ** len(tokens[places[-1]]) * 10 - 1), 1)
        return f"{whole or ''} {part or ''}".strip() or "0"
    if any(token[:2].lower() in ("e+", "e-") for token in tokens):
        return f"{value:.{len(pattern.partition('.')[2])}E}"
    thousands = len(pattern) - len(pattern.rstrip(","))
    digits = _digits(Decimal(f"{value:.15g}").scaleb(2 * tokens.count("%") - 3 * thousands), pattern.rstrip(","))
    for at in reversed(places[1:]):  # as in a telephone number
        digits, texts[at] = digits[: -len(tokens[at])], digits[-len(tokens[at]) :]
    texts[places[0]] = digits
    return "".join(texts)


def _digits(value: Decimal, pattern: str) -> str:
    before, _, after = pattern.partition(".")
    whole, _, fraction = f"{value.quantize(Decimal(1).scaleb(-len(after)), context=_EXACT):f}".partition(".")
    whole = f"{int(whole):,}" if "," in before else whole.zfill(before.count("0"))
    fraction = fraction.rstrip("0").ljust(after.count("0"), "0")
    if not value and "0" not in pattern:
        return ""
    return f"{whole}.{fraction}" if fraction else whole


def _moment(value: date | time | timedelta, tokens: list[str]) -> str:
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        if tokens[0].lower() in ("[m]", "[mm]"):
            return f"{minutes}" + f":{seconds:02}" * ("ss" in tokens)
        if tokens[0].lower() in ("[s]", "[ss]"):
            return str(round(value.total_seconds()))
        return f"{minutes // 60}:{minutes % 60:02}" + f":{seconds:02}" * ("ss" in tokens)
    if not isinstance(value, datetime):
        value = (
            datetime.combine(date(1900, 1, 1), value) if isinstance(value, time) else datetime.combine(value, time())
        )
    fields = [token.lower() for token in tokens]
    units = [(at, field[0]) for at, field in enumerate(fields) if re.fullmatch("y+|m+|d+|h+|s+", field)]
    if not units:
        return value.isoformat(" ").removesuffix(" 00:00:00")
    hour = (value.hour - 1) % 12 + 1 if "am/pm" in fields else value.hour
    texts = [("AM", "PM")[value.hour > 11] if token.lower() == "am/pm" else _literal(token) for token in tokens]
    for place, (at, unit) in enumerate(units):
        field, neighbours = fields[at], [unit for _, unit in [(0, ""), *units, (0, "")][place : place + 3]]
        if unit == "m" and len(field) < 3 and (neighbours[0] == "h" or neighbours[2] == "s"):
            texts[at] = str(value.minute).zfill(len(field))
        elif field[:4] in _DATE_FIELDS:
            texts[at] = value.strftime(_DATE_FIELDS[field[:4]])
        else:
            number = {"y": value.year, "m": value.month, "d": value.day, "h": hour, "s": value.second}[unit]
            texts[at] = str(number).zfill(min(2, len(field)))
        if unit == "s" and re.fullmatch(r"\.0+", "".join(fields[at + 1 : at + 2])):
            texts[at + 1] = f".{value.microsecond:06}"[: len(fields[at + 1])]
    return "".join(texts)
