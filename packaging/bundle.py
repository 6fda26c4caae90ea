"""Build the application for people without Python, in dist/. Run it as `python3 packaging/start.py bundle`."""

import os
import platform
import shutil
import subprocess
import sys
import tarfile
import tempfile
from importlib.metadata import version
from pathlib import Path

import click
import PyInstaller.__main__
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from pincite.encoders.catalog import NEEDED_FOR, OPTIONAL
from pincite.encoders.sources import download, source_in
from pincite.progress import ignore
from pincite_resources import ICONS, SAMPLE, SAMPLE_QUESTIONS
from pincite_resources.qt_libraries import DEBIAN_PACKAGES

HERE = Path(__file__).resolve().parent
BUILD, DIST = HERE.parent / "build", HERE.parent / "dist"
FOLDER = DIST / "pincite"
NAME = f"pincite-{version('pincite')}-{sys.platform}-{platform.machine().lower()}"


@click.command(help=__doc__)
@click.option("--all-languages", is_flag=True, help="Also bring the embedder for other languages (480 MB).")
def main(all_languages: bool) -> None:
    shutil.rmtree(BUILD / "models", ignore_errors=True)
    for encoder in NEEDED_FOR["english"] + OPTIONAL + NEEDED_FOR["other"] * all_languages:
        download(encoder, source_in(BUILD / "models", encoder), ignore)
    draw_icon(BUILD / "pincite.png")
    PyInstaller.__main__.run([str(HERE / "pincite.spec"), "-y", f"--distpath={DIST}", f"--workpath={BUILD}"])
    try_out()
    made = [archive()]
    made += [debian_package()] if sys.platform == "linux" and shutil.which("dpkg-deb") else []
    for path in (FOLDER, *made):
        click.echo(f"{path}: {size_of(path) / 1e6:,.0f} MB")


def size_of(path: Path) -> int:
    return sum(file.lstat().st_size for file in (path, *path.rglob("*")))


def draw_icon(file: Path) -> None:
    """PyInstaller turns it into the formats of Windows and macOS."""
    image = QImage(512, 512, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICONS / "pincite.svg")).render(painter)
    image.save(str(file))


def try_out() -> None:
    """What PyInstaller leaves out shows only when it is needed, so each engine is made to run once."""
    with tempfile.TemporaryDirectory() as scratch:
        own = {"PINCITE_HOME": f"{scratch}/home", "PINCITE_MODELS": f"{scratch}/models", "HF_HUB_OFFLINE": "1"}
        (notes := Path(scratch, "notes.md")).write_text("# Notes\n\nThe rent is 950 euros a month.\n")
        (claims := Path(scratch, "claims.jsonl")).write_text('{"text": "It is dear.", "passages": ["It costs much."]}')
        for arguments in (
            ["add", SAMPLE, notes, HERE.parent / "docs/images/window.png"],
            ["ask", "--no-model", SAMPLE_QUESTIONS[0]],
            ["verify", "--batch", claims],
            ["export", f"{scratch}/answer.pdf"],
            ["remove", notes.name],
        ):
            subprocess.run(
                [FOLDER / "pincite-cli", *map(str, arguments)], env=os.environ | own, cwd=scratch, check=True
            )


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
