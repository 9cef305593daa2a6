"""Every colour of the art: warm, quiet ground and stone under cool, bright fighters."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Swatch:
    """A material. `colour` is sRGB, as 0xRRGGBB."""

    name: str
    colour: int
    roughness: float = 0.9
    metallic: float = 0.0

    def linear(self) -> list[float]:
        channels = (byte / 255 for byte in self.colour.to_bytes(3, "big"))
        return [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
            for c in channels
        ]


TEAM = Swatch("team", 0x2A66C8)
STEEL = Swatch("steel", 0xBCC7D6, 0.45, 0.25)
IRON = Swatch("iron", 0x4A5268, 0.65, 0.1)
GOLD = Swatch("gold", 0xEDB445, 0.45, 0.2)
LEATHER = Swatch("leather", 0x6B4230)
INK = Swatch("ink", 0x191A2B)
LINEN = Swatch("linen", 0xF0E4C8)
RED = Swatch("red", 0xC4453A)
STRAW = Swatch("straw", 0xE3B95A)
SACK = Swatch("sack", 0xCBA878)
WOOD = Swatch("wood", 0x9A6840)
DARK_WOOD = Swatch("dark_wood", 0x6E4832)
SAND = Swatch("sand", 0xC4A47A)
STONES = (
    Swatch("stone", 0xA39D96),
    Swatch("light_stone", 0xB5AEA2),
    Swatch("dark_stone", 0x918E8E),
)
MORTAR = Swatch("mortar", 0x6C6870)
GRASS = Swatch("grass", 0x7A9A52)
LEAVES = (Swatch("leaf", 0x4F8050), Swatch("dark_leaf", 0x386650))
ROOF = Swatch("roof", 0xB0553F)
