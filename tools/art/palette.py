"""Every colour of the art: warm, quiet ground and stone under cool, bright fighters."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Swatch:
    """A material. `colour` is sRGB, as 0xRRGGBB."""

    name: str
    colour: int
    roughness: float = 0.9
    metallic: float = 0.0
    glows: bool = False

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
SAND = Swatch("sand", 0xB59A72)
WORN_SAND = Swatch("worn_sand", 0xAB8F68)
STONES = (
    Swatch("stone", 0x9E9484),
    Swatch("light_stone", 0xB3A893),
    Swatch("dark_stone", 0x847E79),
)
PAVING = (
    Swatch("paving", 0x857F7C),
    Swatch("light_paving", 0x928A82),
    Swatch("dark_paving", 0x79767A),
)
MORTAR = Swatch("mortar", 0x5C5860)
BRICK = Swatch("brick", 0x94533F)
GRASS = Swatch("grass", 0x718F4C)
LEAVES = (Swatch("leaf", 0x4F8050), Swatch("dark_leaf", 0x386650))
ROOF = Swatch("roof", 0xB0553F)
HILL = Swatch("hill", 0x5F8490)
BONE = Swatch("bone", 0xEFE3C2)
FUR = Swatch("fur", 0x4B3A34)
FLAME = Swatch("flame", 0xF2641E, glows=True)
EMBER = Swatch("ember", 0xFFC84A, glows=True)
MEADOWS = (Swatch("meadow", 0x789552), Swatch("light_meadow", 0x819C56))
CLAY = Swatch("clay", 0xD8CDBA, 0.7)
SLATE = Swatch("slate", 0x565E74)
