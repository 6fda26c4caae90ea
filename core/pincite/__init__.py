"""Pincite's public names. Start with `Library`."""

import os

# Both are read when their library is first imported, and child processes inherit them.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

from pincite.answers.bands import BANDS, Band, relevance_word
from pincite.answers.caveats import counted, describe_pages
from pincite.answers.history import Conversation, ConversationKind
from pincite.answers.model import HELD_BACK, QUOTES_LABEL, Answer, Evidence, Scores, Sentence
from pincite.answers.scores import MEANINGS as SCORE_MEANINGS
from pincite.documents.locating import line_boxes
from pincite.documents.model import Box, PageImage, Profile, Word
from pincite.errors import ModelError, PinciteError, StoppedError, UnreadableFileError, UsageError
from pincite.feedback.feedback import DISLIKE_REASONS, Rating, Reaction
from pincite.feedback.review import ToReview
from pincite.feedback.statistics import Statistics
from pincite.indexing.events import IndexEvent
from pincite.indexing.folders import Watched
from pincite.library import Library
from pincite.llm.models import SUGGESTED_MODEL, SUGGESTED_MODEL_SIZE
from pincite.llm.service import ModelStatus
from pincite.progress import Progress
from pincite.reports import Table, collection_tables, debug_tables, library_table
from pincite.settings import SETTING_RANGES, Settings, Theme
from pincite.store.catalog import Document
from pincite.store.collections import DEFAULT_COLLECTION

__all__ = [
    "BANDS",
    "DEFAULT_COLLECTION",
    "DISLIKE_REASONS",
    "HELD_BACK",
    "QUOTES_LABEL",
    "SCORE_MEANINGS",
    "SETTING_RANGES",
    "SUGGESTED_MODEL",
    "SUGGESTED_MODEL_SIZE",
    "Answer",
    "Band",
    "Box",
    "Conversation",
    "ConversationKind",
    "Document",
    "Evidence",
    "IndexEvent",
    "Library",
    "ModelError",
    "ModelStatus",
    "PageImage",
    "PinciteError",
    "Profile",
    "Progress",
    "Rating",
    "Reaction",
    "Scores",
    "Sentence",
    "Settings",
    "Statistics",
    "StoppedError",
    "Table",
    "Theme",
    "ToReview",
    "UnreadableFileError",
    "UsageError",
    "Watched",
    "Word",
    "collection_tables",
    "counted",
    "debug_tables",
    "describe_pages",
    "library_table",
    "line_boxes",
    "relevance_word",
]
