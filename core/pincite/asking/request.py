"""What every kind of asking comes with."""

import threading
from dataclasses import dataclass, field

from pincite.answers.grounds import OnDraft
from pincite.progress import ignore
from pincite.search.scope import Scope
from pincite.settings import Settings


@dataclass(frozen=True)
class Request:
    scope: Scope
    settings: Settings
    on_draft: OnDraft = ignore
    stop: threading.Event = field(default_factory=threading.Event)
    question: str = ""  # as it was typed, with all its parts
