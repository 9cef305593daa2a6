"""Writes the art of the addon and the demo."""

from .assets import ASSETS, ROOT

for path, build in ASSETS.items():
    path.parent.mkdir(parents=True, exist_ok=True)
    print(f"{path.relative_to(ROOT)}: {path.write_bytes(build()) // 1024} KiB")
