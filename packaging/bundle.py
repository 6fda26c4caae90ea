"""Build the application for people without Python, in dist/. Run it as `python3 packaging/start.py bundle`."""

import os
import platform
import shutil
import subprocess
import sys
import tarfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import click
import PyInstaller.__main__
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from pincite.encoders.catalog import NEEDED_FOR, OPTIONAL, Encoder
from pincite.encoders.encoders import Encoders
from pincite.encoders.sources import download, find_source, source_in
from pincite.locations import models_folder
from pincite.progress import ignore
from pincite_resources import ICONS
from pincite_resources.qt_libraries import DEBIAN_PACKAGES

HERE = Path(__file__).resolve().parent
BUILD, DIST = HERE.parent / "build", HERE.parent / "dist"
FOLDER = DIST / "pincite"
NAME = f"pincite-{version('pincite')}-{sys.platform}-{platform.machine().lower()}"
# Not every library: those that a wheel has patched and put in a .libs folder no longer load once they are stripped.
WITH_SYMBOLS = (
    "libpython*",
    "python3*/lib-dynload/*.so",
    "pyarrow/*.so*",
    "pymupdf/*.so*",
    "pyclipper/*.so",
    "yaml/*.so",
)


@click.command(help=__doc__)
@click.option("--all-languages", is_flag=True, help="Also bring the embedder for other languages (480 MB).")
def main(all_languages: bool) -> None:
    gather_models(NEEDED_FOR["english"] + OPTIONAL + NEEDED_FOR["other"] * all_languages)
    draw_icon(BUILD / "pincite.png")
    PyInstaller.__main__.run([str(HERE / "pincite.spec"), "-y", f"--distpath={DIST}", f"--workpath={BUILD}"])
    if sys.platform == "linux":
        slim_down()
    try_out()
    made = [archive()]
    made += [debian_package()] if sys.platform == "linux" and shutil.which("dpkg-deb") else []
    for path in (FOLDER, *made):
        click.echo(f"{path}: {size_of(path) / 1e6:,.0f} MB")


def gather_models(wanted: tuple[Encoder, ...]) -> None:
    """Those that must be checked against the user's processor go as they were published."""
    target = BUILD / "models"
    shutil.rmtree(target, ignore_errors=True)
    with closing(Encoders(models_folder(), 1)) as encoders:
        encoders.install_optional()
    for encoder in wanted:
        if encoder.is_portable:
            shutil.copytree(models_folder() / encoder.name, target / encoder.name)
        elif source := find_source(encoder, models_folder()):
            shutil.copytree(source, source_in(target, encoder))
        else:
            download(encoder, source_in(target, encoder), ignore)


def size_of(path: Path) -> int:
    """A file with two names counts once."""
    found = (file.lstat() for file in (path, *path.rglob("*")))
    return sum({one.st_ino: one.st_size for one in found}.values())


def draw_icon(file: Path) -> None:
    """PyInstaller turns it into the formats of Windows and macOS."""
    image = QImage(512, 512, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICONS / "pincite.svg")).render(painter)
    image.save(str(file))


def slim_down() -> None:
    """On Linux the two programs are the same bytes, and many libraries come with their debugging symbols."""
    (FOLDER / "pincite-cli").unlink()
    (FOLDER / "pincite-cli").hardlink_to(FOLDER / "pincite")  # it goes by its own name, which a symbolic link loses
    inside = FOLDER / "_internal"
    libraries = [file for pattern in WITH_SYMBOLS for file in inside.glob(pattern) if not file.is_symlink()]
    subprocess.run(["strip", "--strip-unneeded", *libraries], check=True)


def try_out() -> None:
    if subprocess.call([sys.executable, "-m", "pytest", "-v", "tests/bundle/try_out.py"], cwd=HERE.parent):
        raise click.ClickException(f"The bundle in {FOLDER} does not work, so it is not packed.")


def archive() -> Path:
    if os.name == "nt":
        return Path(shutil.make_archive(str(DIST / NAME), "zip", DIST, FOLDER.name))
    application = "Pincite.app" if sys.platform == "darwin" else FOLDER.name
    with tarfile.open(file := DIST / f"{NAME}.tar.gz", "w:gz", compresslevel=4) as packed:
        packed.add(DIST / application, application)
    return file


def debian_package() -> Path:
    shutil.rmtree(root := BUILD / "deb", ignore_errors=True)
    shutil.copytree(FOLDER, root / "opt/pincite", symlinks=True, copy_function=os.link)
    for source, target in (
        (HERE / "pincite.desktop", "usr/share/applications"),
        (ICONS / "pincite.svg", "usr/share/icons/hicolor/scalable/apps"),
    ):
        (root / target).mkdir(parents=True)
        shutil.copyfile(source, root / target / source.name)
    for folder in ("usr/bin", "DEBIAN"):
        (root / folder).mkdir()
    for command in ("pincite", "pincite-cli"):
        (root / "usr/bin" / command).symlink_to(f"/opt/pincite/{command}")
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    control = {
        "Package": "pincite",
        "Version": version("pincite"),
        "Architecture": architecture,
        "Maintainer": "The Pincite project",
        "Section": "text",
        "Installed-Size": size_of(FOLDER) // 1024,
        "Depends": ", ".join([f"libc6 (>= {platform.libc_ver()[1]})", *DEBIAN_PACKAGES.values()]),
        "Description": "Ask your documents, offline, and get the page that proves the answer",
    }
    (root / "DEBIAN/control").write_text("".join(f"{field}: {value}\n" for field, value in control.items()))
    package = DIST / f"pincite_{version('pincite')}_{architecture}.deb"
    subprocess.run(["dpkg-deb", "--root-owner-group", "-Zgzip", "-z4", "--build", root, package], check=True)
    return package


if __name__ == "__main__":
    main()
