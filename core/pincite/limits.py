"""The most that Pincite takes. Each is well above what people bring, and is checked before the slow work."""

MB = 1_000_000

FILE_BYTES = 1000 * MB
TEXT_FILE_BYTES = 30 * MB  # plain text, Markdown, HTML and CSV: some 10,000 pages
UNPACKED_BYTES = 1000 * MB  # Office and EPUB files are archives
CELLS = 500_000  # in a table, or in all the sheets of a workbook
ATTACHMENT_DEPTH = 5  # files inside files
PAGES = 10_000
PAGE_POINTS = 14_400  # five metres, the most that Acrobat allows
IMAGE_PIXELS = 200_000_000
QUESTION_CHARACTERS = 1000  # it must fit in the reranker beside a passage
WORKER_BYTES = 1500 * MB  # of memory, for each process that reads files
GRID_CELLS = 10_000
NAME_CHARACTERS = 200  # of a checklist or a kept list
NOTE_CHARACTERS = 10_000  # of a note or a correction
MOST_NAMED = 3  # documents or words that one note names
