"""Small Tiled maps, each 320 by 184 pixels with a floor from y = 104 down."""

from pathlib import Path

SPAWN = '<object type="spawn" x="24" y="88" width="8" height="16"/>'
# It covers the middle of the level, which is the middle of the window.
CRATE = '<object type="crate" x="144" y="72" width="32" height="32"/>'


def finish_at(x: int) -> str:
    return f'<object type="finish" x="{x}" y="72" width="8" height="32"/>'


def write_map(file: Path, *objects: str) -> Path:
    rows = ["1," + "0," * 38 + "1"] * 13 + [",".join("1" * 40)] * 10
    cells = ",\n".join(rows)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f"""<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="40" height="23" tilewidth="8" tileheight="8">
 <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="1"><tile id="0" type="solid"/></tileset>
 <layer name="terrain" width="40" height="23"><data encoding="csv">{cells}</data></layer>
 <objectgroup name="objects">{"".join(objects)}</objectgroup>
</map>
""")
    return file
