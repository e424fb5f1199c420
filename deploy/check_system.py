"""Stops `make install` where the locked packages have no wheels. Any Python 3 can run it."""

import platform
import sys

PYTHONS = [(3, 11), (3, 12), (3, 13), (3, 14)]
SYSTEMS = "Linux with glibc, on x86-64 or ARM64, and on macOS with Apple silicon"


def obstacle(python: "tuple[int, int]", system: str, machine: str, libc: str) -> str:
    """Empty if there is none."""
    if python not in PYTHONS:
        return "Batak needs Python 3.11 to 3.14. Try: make run PYTHON=python3.11"
    on_linux = system == "Linux" and libc == "glibc" and machine in ("x86_64", "aarch64")
    if not on_linux and (system, machine) != ("Darwin", "arm64"):
        return "Batak runs on " + SYSTEMS + ". Elsewhere, use Docker, or WSL on Windows."
    return ""


if __name__ == "__main__":
    here = sys.version_info[:2], platform.system(), platform.machine(), platform.libc_ver()[0]
    sys.exit(obstacle(*here) or 0)
