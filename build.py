"""Builds the extension, furnishes a room, or runs the tests. Each command sets up all that it needs.

python build.py                        write the extension to dist/
python build.py run PROMPT [OPTIONS]   write out/room.blend and out/room.png; options as `roomwright generate`
python build.py test [PYTEST OPTIONS]  run the tests
python build.py lint                   run ruff and mypy
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
SHIPPED = ("blender_manifest.toml", "__init__.py", "LICENSE", "addon", "backend")
BPY_PYTHONS = ("3.11", "3.13")
REQUIREMENTS = (
    "pyproject.toml",
    "backend/requirements.txt",
    "tests/requirements.txt",
    "addon/blender/formats/requirements.txt",
)
# Two workers, since each may hold a few gigabytes of models.
IN_PARALLEL = ("--numprocesses", "2", "--dist", "loadfile")


def shipped_files() -> "list[Path]":
    found = (file for name in SHIPPED for file in (ROOT / name, *(ROOT / name).rglob("*")))
    # Nor what a file manager leaves, such as .DS_Store.
    return sorted(file for file in found if file.is_file() and "__pycache__" not in file.parts and file.name[0] != ".")


def build(folder: Path = ROOT / "dist") -> Path:
    manifest = (ROOT / "blender_manifest.toml").read_text(encoding="utf-8")
    version = manifest.partition('\nversion = "')[2].partition('"')[0]
    folder.mkdir(exist_ok=True)
    target = folder / f"roomwright-{version}.zip"
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in shipped_files():
            archive.write(file, file.relative_to(ROOT))
    return target


def python_in(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def call(*command: object, cwd: "Path | None" = None) -> None:
    if status := subprocess.call([str(word) for word in command], cwd=cwd):
        sys.exit(status)


def create_environment() -> None:
    if f"{sys.version_info[0]}.{sys.version_info[1]}" in BPY_PYTHONS:
        venv.create(ENVIRONMENT, with_pip=True, clear=True)
        return
    print(f"bpy needs Python {' or '.join(BPY_PYTHONS)}, so uv will find or fetch one.", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True)
        call(python_in(Path(folder)), "-m", "pip", "install", "--quiet", "uv")
        wanted = ">=3.11,!=3.12.*,<3.14"
        call(
            python_in(Path(folder)), "-m", "uv", "venv", "--seed", "--clear", "--no-project", "-p", wanted, ENVIRONMENT
        )


def environment_with(*extras: str) -> Path:
    """The Python of .venv, with the project and these extras installed. Quick when nothing has changed."""
    python = python_in(ENVIRONMENT)
    if not python.exists():
        create_environment()
    state = hashlib.sha256(b"".join([bytes(ROOT), *((ROOT / name).read_bytes() for name in REQUIREMENTS)])).hexdigest()
    receipts = [ENVIRONMENT / f"installed-{extra}" for extra in ("project", *extras)]
    if not all(receipt.exists() and receipt.read_text() == state for receipt in receipts):
        print(f"Installing into {ENVIRONMENT}. The first time takes a few minutes.", flush=True)
        call(
            python,
            "-m",
            "pip",
            "install",
            "--quiet",
            "--editable",
            f".[{','.join(extras)}]" if extras else ".",
            cwd=ROOT,
        )
        for receipt in receipts:
            receipt.write_text(state)
    return python


def lint() -> None:
    python = environment_with("dev")
    call(python, "-m", "ruff", "check", cwd=ROOT)
    call(python, "-m", "ruff", "format", "--check", cwd=ROOT)
    # mypy takes a package's name from its folder, and a checkout may be called anything.
    with tempfile.TemporaryDirectory() as folder:
        for file in [*shipped_files(), ROOT / "build.py"]:
            copy = Path(folder, "roomwright", file.relative_to(ROOT))
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, copy)
        mypy = (python, "-m", "mypy", "--config-file", ROOT / "pyproject.toml", "-p", "roomwright")
        for platform in ("linux", "win32"):
            call(*mypy, "--platform", platform, cwd=Path(folder))


def main(command: str = "build", *arguments: str) -> None:
    if command == "build":
        print(f"Wrote {build()}. In Blender: Edit > Preferences > Get Extensions > Install from Disk.")
    elif command == "run":
        outputs = ("-o", "out/room.blend", "--preview", "out/room.png")
        extras = ["formats"] if any(word.startswith(("--room", "--library")) for word in arguments) else []
        call(environment_with(*extras), "-m", "roomwright.addon.cli", "generate", *outputs, *arguments)
    elif command == "test":
        call(environment_with("backend", "dev", "formats"), "-m", "pytest", *IN_PARALLEL, *arguments, cwd=ROOT)
    elif command == "lint":
        lint()
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main(*sys.argv[1:])
