"""Builds the zips that need no Python: conda-forge's, with Scathe and its libraries in it.

    python -m tools.bundle [windows] [linux]

It needs micromamba, and runs nothing of what it packs, so Linux can build both.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

ROOT = Path(__file__).parents[1]
BUNDLED = Path(__file__).with_name("bundled")
PYTHON = "3.12"
UV = (sys.executable, "-m", "uv", "--quiet", "--native-tls")

Files = Iterator[tuple[str, Path]]  # by their place in the zip


@dataclass(frozen=True)
class Platform:
    conda: str
    wheels: str
    library: str  # the folder of Python's standard library
    runtime: dict[str, str]  # what else is taken, as a pattern of paths, and to which folder
    newline: str


PLATFORMS = {
    "windows": Platform(
        "win-64",
        "x86_64-pc-windows-msvc",
        "Lib",
        {
            r"python\.exe|[^/]+\.dll": "",
            # Conda finds Library/bin through PATH. Beside the modules that need them is surer.
            r"DLLs/(?!_test|_tk).+\.pyd|Library/bin/(ffi|lib|sqlite3|zlib)[^/]*\.dll": "DLLs/",
        },
        "\r\n",
    ),
    "linux": Platform(
        "linux-64",
        "x86_64-manylinux_2_28",
        f"lib/python{PYTHON}",
        {
            r"bin/python3": "bin/",
            r"lib/lib(bz2|crypto|expat|ffi|gcc_s|lzma|ssl|uuid|z)\.so\.\d+(\.0)?": "lib/",
            r"lib/libsqlite3\.so(\.0)?": "lib/",
        },
        "\n",
    ),
}
_UNUSED_OF_PYTHON = re.compile(
    r"(config-[^/]+|ensurepip|idlelib|lib2to3|site-packages|test|tkinter|turtledemo)/"
    r"|lib-dynload/(_curses|_test|_tkinter|readline)|(.*/)?__pycache__/"
)
_UNUSED_OF_WHEELS = re.compile(r"bin/|(.*/)?(tests|__pycache__)/|.*/direct_url\.json|\.lock")


def build(name: str, folder: Path) -> Path:
    platform = PLATFORMS[name]
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        python, packages, draft = scratch / "python", scratch / "packages", scratch / "zip"
        _fetch_python(platform, python)
        _install_wheels(platform, packages)
        with ZipFile(draft, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            for place, path in _python_files(platform, python, packages):
                archive.write(path, f"Scathe/python/{place}")
            own = {"README.txt": BUNDLED / "README.txt", "LICENSE.txt": ROOT / "LICENSE"}
            for place, path in (*own.items(), *_files_in(BUNDLED / name)):
                text = path.read_text("utf-8").replace("\n", platform.newline)
                archive.writestr(ZipInfo.from_file(path, f"Scathe/{place}"), text)
        return Path(shutil.move(draft, folder / f"scathe-{version}-{name}.zip"))


def _fetch_python(platform: Platform, prefix: Path) -> None:
    command = ["micromamba", "create", "--yes", "--quiet", "--prefix", prefix]
    command += ["--platform", platform.conda, "--override-channels", "--channel", "conda-forge"]
    subprocess.run([*command, f"python={PYTHON}"], check=True, stdout=subprocess.DEVNULL)


def _install_wheels(platform: Platform, target: Path) -> None:
    """uv, unlike pip, chooses the dependencies as the other platform would."""
    wheels = target.with_name("wheel")
    subprocess.run([*UV, "build", "--wheel", "--out-dir", wheels, ROOT], check=True)
    command = [*UV, "pip", "install", "--python", sys.executable, "--only-binary", ":all:"]
    command += ["--python-platform", platform.wheels, "--python-version", PYTHON]
    command += ["--link-mode", "copy", "--target", target]
    subprocess.run([*command, *wheels.glob("*.whl")], check=True)


def _python_files(platform: Platform, python: Path, packages: Path) -> Files:
    for place, path in _files_in(python):
        for pattern, folder in platform.runtime.items():
            if re.fullmatch(pattern, place):
                yield folder + path.name, path
    for place, path in _files_in(python / platform.library):
        if not _UNUSED_OF_PYTHON.match(place):
            yield f"{platform.library}/{place}", path
    for place, path in _files_in(packages):
        if not _UNUSED_OF_WHEELS.match(place):
            yield f"{platform.library}/site-packages/{place}", path
    for record in sorted(python.glob("conda-meta/*.json")):
        package = json.loads(record.read_text("utf-8"))
        for place, path in _files_in(Path(package["extracted_package_dir"], "info", "licenses")):
            yield f"licences/{package['name']}/{place}", path


def _files_in(folder: Path) -> Files:
    """A link counts as its file, since not every program unpacks links."""
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return ((path.relative_to(folder).as_posix(), path) for path in paths)


def main(names: list[str]) -> None:
    if not PLATFORMS.keys() >= set(names):
        sys.exit(__doc__)
    if not shutil.which("micromamba"):
        sys.exit("micromamba is needed, to fetch Python from conda-forge")
    for name in names or PLATFORMS:
        archive = build(name, ROOT / "dist")
        print(f"{archive.relative_to(ROOT)}: {archive.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main(sys.argv[1:])
