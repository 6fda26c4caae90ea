"""What a document states of itself, with a sketch of its text. It is stored as it is."""

from datetime import date

import msgspec


class Edition(msgspec.Struct, frozen=True, gc=False):
    sketch: tuple[int, ...] = ()
    title: frozenset[str] = frozenset()  # its terms, without those that tell the version
    subtitle: frozenset[str] = frozenset()  # likewise: the site or the staff that it is for
    parties: frozenset[str] = frozenset()  # terms that say whom or what it is for
    names: frozenset[str] = frozenset()  # those, and the other names in its opening
    period: frozenset[str] = frozenset()  # that it is about, such as "q2"
    numbers: dict[str, str] = {}  # such as {"version": "2.1"}
    dated: date | None = None
    dated_until: date | None = None  # later than `dated` if it gives only a year or month, or 03/04/2025
    dated_as: str = ""  # as it is written
    replaces: bool = False  # it says that it takes the place of an earlier one
    is_draft: bool = False
    is_record: bool = False  # of what happened: the next one does not replace it
    is_personal: bool = False  # such as a lease: each party has its own
    sets_rules: bool = False
    amends: frozenset[str] = frozenset()  # a short amendment's opening terms, among which is its subject's title

    @property
    def label(self) -> str:
        """Such as "version 2 of 1 March 2024". Empty if it states neither."""
        numbers = ", ".join(f"{word} {number}" for word, number in self.numbers.items())
        if not self.dated_as:
            return numbers
        return f"{numbers or ('amendment' if self.amends else 'version')} of {self.dated_as}"
