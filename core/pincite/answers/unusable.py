"""Why quotes must stand in for a model's answer."""

from dataclasses import replace

from pincite.store.answer import Answer


class UnusableError(Exception):
    def __init__(self, why: str, draft: Answer | None = None, was_stopped: bool = False) -> None:
        """`draft` is as far as the model got."""
        super().__init__(why)
        self._why, self._draft, self._was_stopped = why, draft or Answer("", "model"), was_stopped

    def noted_in(self, quoted: Answer) -> Answer:
        return replace(
            quoted,
            notes=(*self._draft.notes, *filter(None, [self._why])),
            rejected=tuple(self._draft.held_back),
            model=self._draft.model,
            complete=not self._was_stopped,
        )
