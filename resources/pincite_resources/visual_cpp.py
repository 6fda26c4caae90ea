"""What onnxruntime and PyMuPDF link to on Windows but do not bring. The set-up script runs this too."""

import os
import sys
from pathlib import Path

LIBRARIES = ("msvcp140.dll", "msvcp140_1.dll")
MISSING = "Pincite needs Microsoft's Visual C++ runtime, which this computer lacks."
REMEDY = 'Install it with "winget install Microsoft.VCRedist.2015+.x64".'


def is_missing() -> bool:
    """Loading them would not tell: Qt brings a copy, which only the window's own process sees."""
    if sys.platform != "win32":
        return False
    system = Path(os.environ["SYSTEMROOT"], "System32")
    folders = (system, Path(sys.base_prefix))  # a bundle and conda bring their own
    return not all(any((folder / library).exists() for folder in folders) for library in LIBRARIES)
