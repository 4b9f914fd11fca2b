"""The levels that cost a server most, among thousands of small ones."""

import base64
import struct
import zlib
from collections.abc import Callable
from pathlib import Path

LEVELS = 5000
SIDE = 2048
FLOOR_ROW = 20
SOLID, ONE_WAY = 1, 2


def thing(kind: str, x: int, y: int, width: int = 8, height: int = 8) -> str:
    return f'<object type="{kind}" x="{x}" y="{y}" width="{width}" height="{height}"/>'


def write_map(file: Path, width: int, height: int, row_at: Callable[[int], list[int]], objects: list[str]) -> None:
    cells = b"".join(struct.pack(f"<{width}I", *row_at(row)) for row in range(height))
    file.write_text(f"""<map version="1.10" orientation="orthogonal" width="{width}" height="{height}" tilewidth="8" tileheight="8">
<properties><property name="modes" value="race,arena,playground"/></properties>
<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="2"><tile id="0" type="solid"/><tile id="1" type="one_way"/></tileset>
<layer name="terrain" width="{width}" height="{height}"><data encoding="base64" compression="zlib">{base64.b64encode(zlib.compress(cells)).decode()}</data></layer>
<objectgroup name="objects">{"".join(objects)}</objectgroup></map>""")


def write_levels(folder: Path) -> None:
    """`busy` has every moving part that a level may. `huge` has those and the most bytes, and no way to its finish."""
    folder.mkdir(parents=True)
    floor_y = FLOOR_ROW * 8
    ends = [thing("spawn", 16, floor_y - 16, 8, 16), thing("finish", 120, floor_y - 8)]
    write_map(folder / "small-0.tmx", 20, 22, lambda row: [SOLID * (row >= FLOOR_ROW)] * 20, ends)
    for number in range(1, LEVELS - 2):
        (folder / f"small-{number}.tmx").hardlink_to(folder / "small-0.tmx")

    parts = [thing("spawn", 16 + 16 * index, floor_y - 16, 8, 16) for index in range(16)]
    for index in range(256):
        parts.append(f'<object type="platform" x="{40 + 6 * index}" y="{24 + index % 8 * 8}"><polyline points="0,0 200,0"/></object>')
        parts.append(thing("walker", 400 + 4 * index, floor_y - 8))
    for index in range(32):
        parts += [thing("crate", 40 + 20 * index, floor_y - 40), thing("ball", 50 + 20 * index, floor_y - 56)]
    write_map(folder / "busy.tmx", 240, 22, lambda row: [SOLID * (row >= FLOOR_ROW)] * 240, [*parts, thing("finish", 1900, floor_y - 8)])

    def huge_row(row: int) -> list[int]:
        return [SOLID * (row == FLOOR_ROW)] * SIDE if row <= FLOOR_ROW else [0, ONE_WAY] * (SIDE // 2)

    write_map(folder / "huge.tmx", SIDE, SIDE, huge_row, [*parts, thing("finish", 8000, 16000)])
