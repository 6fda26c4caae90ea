"""The systems that Pincite's packages are built for. Older Pythons run this too, since its job is to say no."""

import platform
import sysconfig

OLDEST_MACOS = "14"  # Qt and onnxruntime
OLDEST_GLIBC = {"linux-x86_64": "2.34", "linux-aarch64": "2.39"}  # Qt


def this_system() -> "tuple[str, str]":
    """What this Python was built for, and the version of macOS or glibc."""
    if platform.system() == "Darwin":
        return "macos-" + platform.machine(), platform.mac_ver()[0]
    library, version = platform.libc_ver()
    return sysconfig.get_platform(), version if library == "glibc" else ""


def refusal(system: str, version: str) -> str:
    """One sentence, or nothing where the packages can be installed."""
    if system == "win-amd64":
        return ""
    if system.startswith("win"):
        return "On Windows, Pincite needs 64-bit Python for x86: LanceDB has no build for ARM or for 32 bits."
    if system == "macos-x86_64":
        return "On a Mac, Pincite needs Apple silicon and a Python made for it: LanceDB has no build for Intel."
    if system == "macos-arm64":
        return "Pincite needs macOS " + OLDEST_MACOS + " or later." if _is_older(version, OLDEST_MACOS) else ""
    if system not in OLDEST_GLIBC:
        return "Pincite runs on Windows, macOS and Linux, on x86-64 or ARM64, and this is " + system + "."
    if _is_older(version, OLDEST_GLIBC[system]):
        return "Pincite needs a Linux with glibc " + OLDEST_GLIBC[system] + " or later."
    return ""


def _is_older(version: str, oldest: str) -> bool:
    def numbers(text: str) -> "list[int]":
        return [int(part) for part in text.split(".") if part]

    return numbers(version) < numbers(oldest)
