"""A list's count in the form that it is shown in."""

_ROMAN = (("c", 100), ("xc", 90), ("l", 50), ("xl", 40), ("x", 10), ("ix", 9), ("v", 5), ("iv", 4), ("i", 1))


def numeral(number: int, form: str) -> str:
    """`form` is how the first is written: 1, 01, a, A, i or I."""
    text = str(number).zfill(len(form))
    if form in ("a", "A") and 0 < number < 1000:
        text = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    elif form in ("i", "I") and 0 < number < 400:
        text = ""
        for sign, worth in _ROMAN:
            text, number = text + sign * (number // worth), number % worth
    return text.upper() if form.isupper() else text
