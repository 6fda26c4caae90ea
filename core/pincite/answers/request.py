"""What the caller gives beside the question: where to look, how, and whom to tell meanwhile."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field

from pincite.progress import ignore
from pincite.search.scope import Scope
from pincite.settings import Settings
from pincite.store.answer import Answer

OnDraft = Callable[[Answer], None]


@dataclass(frozen=True)
class Request:
    scope: Scope
    settings: Settings
    on_draft: OnDraft = ignore
    stop: threading.Event = field(default_factory=threading.Event)
    question: str = ""  # as it was typed, with all its parts
