"""CombatFeedback's sounds. Each outcome has a register and a length of its own."""

from .synth import Signal, driven, glide, metal, mix, noise, struck, swell, tone, wav


def _click(pitch: float, seed: int) -> Signal:
    return noise(0.05, lambda _: pitch, 0.8, struck(0.007, 0.0003), seed)


def _thump(start: float, end: float, decay: float) -> Signal:
    return tone(decay * 5, glide(start, end, 0.03), struck(decay))


def swing() -> bytes:
    """Air, rising and falling in pitch as the blade goes by."""
    passing = swell(0.085, 0.05, 0.075)
    air = noise(
        0.28, lambda t: 380 + 1300 * passing(t), 2.2, swell(0.085, 0.04, 0.07), 1
    )
    edge = noise(
        0.28, lambda t: 1500 + 2200 * passing(t), 7, swell(0.08, 0.03, 0.05), 2
    )
    body = noise(0.28, lambda t: 150 + 200 * passing(t), 2, swell(0.09, 0.04, 0.07), 3)
    return wav(mix((0, 1, air), (0, 0.25, edge), (0, 0.5, body)), -9)


def hit() -> bytes:
    """A low thump under a short cut."""
    cut = noise(0.2, glide(4200, 1300, 0.05), 1.6, struck(0.04), 4)
    crunch = noise(0.2, glide(900, 300, 0.04), 1.2, struck(0.04), 5)
    layers = mix(
        (0, 1, _thump(220, 62, 0.06)),
        (0, 0.55, cut),
        (0, 0.9, crunch),
        (0, 0.5, _click(2500, 6)),
    )
    return wav(driven(layers, 2.2), -4)


def block() -> bytes:
    """A damped clank."""
    layers = mix(
        (0, 1, metal(0.35, 520, 0.085)),
        (0, 0.45, _thump(260, 130, 0.03)),
        (0, 0.7, _click(3000, 7)),
    )
    return wav(driven(layers, 1.6), -4)


def parry() -> bytes:
    """A high, long ring after a rising scrape."""
    scrape = noise(0.25, glide(3000, 7500, 0.06), 5, struck(0.06, 0.01), 8)
    layers = mix(
        (0, 1, metal(1, 1245, 0.3)),
        (0, 0.5, metal(0.25, 700, 0.05)),
        (0, 0.35, scrape),
        (0, 0.35, _thump(240, 110, 0.04)),
        (0, 0.7, _click(5000, 9)),
    )
    return wav(driven(layers, 1.3), -3)


def guard_break() -> bytes:
    """A boom, a crash, and pieces falling."""
    crash = noise(0.6, glide(3800, 600, 0.12), 0.9, struck(0.11), 10)
    pieces = (
        (0.07, 0.3, 1480),
        (0.13, 0.24, 1130),
        (0.21, 0.17, 1720),
        (0.3, 0.11, 940),
    )
    layers = mix(
        (0, 1, _thump(170, 48, 0.14)),
        (0, 0.8, crash),
        (0, 0.9, metal(0.6, 310, 0.16)),
        *((start, gain, metal(0.2, pitch, 0.05)) for start, gain, pitch in pieces),
    )
    return wav(driven(layers, 2.2), -3)


def wall() -> bytes:
    """A dry chink, and grit."""
    grit = noise(0.22, glide(2600, 1500, 0.08), 0.9, struck(0.045), 11)
    knock = noise(0.1, lambda _: 420, 3, struck(0.018), 12)
    layers = mix(
        (0, 0.7, metal(0.2, 1750, 0.04)),
        (0, 0.45, grit),
        (0, 0.9, knock),
        (0, 0.8, _click(4000, 13)),
    )
    return wav(driven(layers, 1.5), -6)


SOUNDS = {
    "swing": swing,
    "hit": hit,
    "block": block,
    "parry": parry,
    "break": guard_break,
    "wall": wall,
}
