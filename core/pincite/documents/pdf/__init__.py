"""Everything that needs PyMuPDF. It runs in worker processes only: see workers.py."""

import pymupdf

pymupdf.TOOLS.mupdf_display_errors(False)
pymupdf.TOOLS.mupdf_display_warnings(False)
