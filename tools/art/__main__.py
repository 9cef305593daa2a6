"""Writes the demo's art into godot_project/assets."""

from .assets import ASSETS, FOLDER

for name, build in ASSETS.items():
    path = FOLDER / name
    path.parent.mkdir(parents=True, exist_ok=True)
    print(f"{name}: {path.write_bytes(build()) // 1024} KiB")
