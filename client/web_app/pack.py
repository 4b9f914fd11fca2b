"""Packs the compiled game, its scripts and its fonts into the folder that a server serves.

usage: pack.py GAME_FOLDER SOURCE_PACKAGES_FOLDER PAGE_FOLDER

Every file but index.html has a hash of its content in its name, and each has compressed copies beside it.
"""

import gzip
import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from string import Template

HERE = Path(__file__).resolve().parent
ICON = HERE.parent.parent / "packaging/stackrun.svg"
FONTS = Path("/usr/share/fonts/truetype/play")
INSTALLED_PACKAGES = ["fonts-play", "libfmt-dev", "libspdlog-dev", "libtomlplusplus-dev", "libxxhash-dev", "nlohmann-json3-dev"]


def bundle(game: Path, page: Path) -> dict[str, str]:
    """Gives the address of each file that index.html names."""
    asset_bytes = sum(file.stat().st_size for file in [game / "stackrun.wasm", *FONTS.glob("*.ttf")])
    report = page / "report.json"
    options = [
        "--bundle", "--minify", "--format=esm", "--target=es2020", "--log-level=warning", "--public-path=/",
        "--entry-names=assets/[name].[hash]", "--asset-names=assets/[name].[hash]",
        "--loader:.wasm=file", "--loader:.ttf=file", "--loader:.worker.js=file", "--loader:.svg=copy",
        f"--alias:game={game}", f"--alias:fonts={FONTS}", f"--define:ASSET_BYTES={asset_bytes}",
        f"--metafile={report}", "--outdir=.",
    ]  # fmt: skip
    subprocess.run(["esbuild", HERE / "main.js", ICON, *options], cwd=page, check=True)
    outputs = json.loads(report.read_text())["outputs"]
    report.unlink()
    kinds = {"script": "assets/main.*.js", "style": "assets/main.*.css", "icon": "assets/*.svg"}
    return {kind: "/" + next(name for name in outputs if Path(name).match(pattern)) for kind, pattern in kinds.items()}


def write_licences(sources: Path, page: Path) -> str:
    """Gives the address of a file with the terms of every library and font in the page."""
    notices = {folder.name: folder / "debian/copyright" for folder in sorted(sources.iterdir()) if folder.is_dir()}
    notices |= {package: Path("/usr/share/doc") / package / "copyright" for package in INSTALLED_PACKAGES}
    notices["LGPL 2.1"] = Path("/usr/share/common-licenses/LGPL-2.1")
    text = "".join(f"== {name} ==\n\n{file.read_text('utf-8')}\n" for name, file in notices.items()).encode()
    name = f"assets/licences.{hashlib.sha256(text).hexdigest()[:8]}.txt"
    (page / name).write_bytes(text)
    return "/" + name


def compress(file: Path) -> None:
    subprocess.run(["brotli", "--best", file], check=True)
    Path(f"{file}.gz").write_bytes(gzip.compress(file.read_bytes(), mtime=0))


def pack(game: Path, sources: Path, destination: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder) / "page"
        page.mkdir()
        addresses = bundle(game, page) | {"licences": write_licences(sources, page)}
        (page / "index.html").write_text(Template((HERE / "index.html").read_text()).substitute(addresses))
        for file in [file for file in page.rglob("*") if file.is_file()]:
            compress(file)
        shutil.rmtree(destination, ignore_errors=True)
        shutil.copytree(page, destination)


if __name__ == "__main__":
    pack(Path(sys.argv[1]).resolve(), Path(sys.argv[2]), Path(sys.argv[3]))
