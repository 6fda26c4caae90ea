# PyInstaller's recipe, for every platform. bundle.py prepares build/ and runs it.
import re
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from pincite.documents.formats.kinds import SUFFIXES

HERE = Path(SPECPATH)
BUILD = HERE.parent / "build"
ICON = None if sys.platform == "linux" else str(BUILD / "pincite.png")

UNUSED_MODULES = """
    pincite.fitting pymupdf4llm pymupdf_layout networkx scipy sklearn pandas matplotlib hf_xet
    pyarrow.flight pyarrow._flight pyarrow._s3fs pyarrow._gcsfs pyarrow._azurefs pyarrow.tests
    onnx.reference onnx.backend onnxruntime.transformers
    PySide6.QtNetwork PySide6.QtQml PySide6.QtQuick PySide6.QtTest PySide6.QtUiTools pyqtgraph.examples
    pyqtgraph.opengl tkinter pytest hypothesis mypy setuptools pygments rich psutil readline pydoc_data
    lxml.objectify PIL._avif PIL._webp PIL._imagingft PIL._imagingcms PIL._imagingtk
""".split()
UNUSED_FILES = re.compile(
    r"arrow_(python_)?(flight|s3|gcs|azure)|libarrow_python\.so(\.\d+\.0\.0)?$|pyarrow/(include|includes|src|tests)/"
    r"|pymupdf/layout/resources/onnx/(?!layout_rf[\d.]+\+imf1\.|feature_imf1\.|table_grid_model_v4_ep\.)"  # those in use
    r"|pymupdf/mupdf-devel/|\.(c|pxd|pyx|pxi|lib)$|dist-info/sboms/|libonnxruntime\.(so|\d)|onnxruntime\.dll"
    r"|cv2/data/|opencv_videoio_ffmpeg|opengl32sw|PySide6/translations"
    r"|Qt6(Qml|Quick|Network|Pdf|Virtual|EglF[Ss]|Test)|Qt/translations|plugins/(tls|network|egl|generic)"
    r"|/(lib)?q(eglfs|vnc|linuxfb|minimal|vkkhr|direct2d|pdf|tiff|webp|gtk3)|pyqtgraph/(colors|icons/peegee)"
    r"|^lib(gtk|gdk|cairo|pango|atk|atspi|epoxy|pixman|thai|datrie|fribidi|gio|gobject|gmodule|mount|blkid|selinux)"
    r"|^lib(gssapi|krb5|k5crypto|com_err|keyutils)"  # these two lines: for Qt's GTK and network parts, which are left out
)

analysis = Analysis(
    [str(HERE / "bundle_main.py")],
    datas=[
        (str(BUILD / "models"), "pincite_resources/models"),
        *collect_data_files("pincite"),  # the list of its public names
        *collect_data_files("pincite_resources"),
        *collect_data_files("rapidocr"),
        *collect_data_files("py3langid"),
        *copy_metadata("pincite", recursive=True),  # versions and licences
    ],
    hiddenimports=[
        *collect_submodules("pincite", lambda name: "fitting" not in name),
        *collect_submodules("pincite_desktop"),
        "pymupdf.layout",
        "rapidocr.main",
    ],
    excludes=UNUSED_MODULES,
)
binaries, datas = (
    [entry for entry in entries if not UNUSED_FILES.search(Path(entry[0]).as_posix())]
    for entries in (analysis.binaries, analysis.datas)
)
if sys.platform == "linux":  # a Python with its own libexpat cannot use the system's, which Qt would bring in first
    own = {library.name: str(library) for library in Path(sys.base_prefix, "lib").glob("lib*.so.*")}
    binaries = [(name, own.get(name, source) if kind == "BINARY" else source, kind) for name, source, kind in binaries]
modules = PYZ(analysis.pure)
programs = [
    EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=ICON)
    for name, console in (("pincite", False), ("pincite-cli", True))
]
folder = COLLECT(*programs, binaries, datas, name="pincite")
if sys.platform == "darwin":
    # The Dock accepts only what is declared here. "Alternate" leaves each kind of file with its usual program.
    opens = {"CFBundleTypeName": "Document", "CFBundleTypeRole": "Viewer", "LSHandlerRank": "Alternate"}
    documents = opens | {"CFBundleTypeExtensions": [suffix.removeprefix(".") for suffix in SUFFIXES]}
    folders = opens | {"CFBundleTypeName": "Folder", "LSItemContentTypes": ["public.folder"]}
    properties = {
        "CFBundleExecutable": "pincite",
        "CFBundleDocumentTypes": [documents, folders],
        "LSBackgroundOnly": False,
    }
    BUNDLE(folder, name="Pincite.app", icon=ICON, version=version("pincite"), info_plist=properties)
