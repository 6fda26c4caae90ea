"""Where both programs of the bundle start."""

import multiprocessing
import sys
from pathlib import Path

if __name__ == "__main__":
    multiprocessing.freeze_support()  # a worker process turns off here
    if Path(sys.executable).stem == "pincite-cli":
        from pincite.cli.main import main as command_line

        command_line()
    else:
        from pincite_desktop.main import main as window

        window()
