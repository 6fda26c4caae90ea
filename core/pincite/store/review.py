"""What the user has said of an answer after checking it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Review:
    correction: str = ""  # without one, the answer was verified as it stands

    @property
    def word(self) -> str:
        return "Corrected" if self.correction else "Verified"

    @property
    def remark(self) -> str:
        return f"Corrected to: {self.correction}" if self.correction else "Verified."


def review_of(correction: str | None) -> Review | None:
    """As it is stored: NULL for an answer that was not reviewed."""
    return None if correction is None else Review(correction)
