"""The demo's menu sounds, fanfares and boss noises."""

import math

from .synth import Signal, driven, glide, mix, noise, struck, swell, tone, wav


def _hertz(note: int) -> float:
    """Semitones from middle C."""
    return 261.63 * math.pow(2, note / 12)


def _pluck(note: int, decay: float) -> Signal:
    return tone(
        decay * 5, lambda _: _hertz(note), struck(decay, 0.003), (1, 0.3, 0.12, 0.08)
    )


def _horn(note: int, length: float) -> Signal:
    def pitch(t: float) -> float:
        return _hertz(note) * (1 + 0.004 * min(t * 2, 1) * math.sin(34 * t))

    return tone(
        length, pitch, struck(length * 0.7, 0.025), (1, 0.7, 0.5, 0.3, 0.17, 0.09)
    )


def _drum() -> Signal:
    return tone(0.7, glide(130, 65, 0.04), struck(0.16), (1, 0.3))


def menu_move() -> bytes:
    return wav(mix((0, 1, _pluck(19, 0.018))), -16)


def menu_accept() -> bytes:
    return wav(mix((0, 0.8, _pluck(19, 0.04)), (0.07, 1, _pluck(24, 0.06))), -12)


def menu_back() -> bytes:
    return wav(mix((0, 1, _pluck(19, 0.04)), (0.07, 0.9, _pluck(12, 0.05))), -13)


def wave_start() -> bytes:
    return wav(
        mix((0, 1, _horn(-5, 0.3)), (0.25, 1, _horn(2, 0.9)), (0.25, 1.2, _drum())), -8
    )


def victory() -> bytes:
    """A rising call that ends on a major chord."""
    call = (
        (0, 0, 0.16),
        (0.14, 4, 0.16),
        (0.28, 7, 0.16),
        (0.42, 12, 0.3),
        (0.7, 7, 0.16),
    )
    notes = [(start, 1.0, _horn(note, length)) for start, note, length in call]
    chord = [
        (0.84, gain, _horn(note, 1.5))
        for note, gain in ((12, 1), (7, 0.5), (4, 0.5), (-12, 0.5))
    ]
    return wav(mix(*notes, *chord, (0, 1, _drum()), (0.84, 1.4, _drum())), -5)


def defeat() -> bytes:
    """A falling line that ends on a minor chord."""
    notes = [
        (step * 0.36, 1.0, _horn(note, 0.42)) for step, note in enumerate((3, 2, -1))
    ]
    chord = [(1.08, 0.6, _horn(note, 1.5)) for note in (0, -5, -9, -24)]
    return wav(mix(*notes, *chord, (1.08, 1.4, _drum())), -7)


def roar() -> bytes:
    level = swell(0.25, 0.12, 0.5)

    def rasp(t: float) -> float:
        return level(t) * (0.7 + 0.3 * math.sin(math.tau * 31 * t))

    voice = tone(1.3, lambda t: 62 + 45 * level(t), rasp, [1 / n for n in range(1, 14)])
    throat = noise(1.3, lambda t: 380 + 350 * level(t), 3, rasp, 20)
    mouth = noise(1.3, lambda t: 900 + 400 * level(t), 4, rasp, 21)
    return wav(driven(mix((0, 0.5, voice), (0, 1, throat), (0, 0.6, mouth)), 2.5), -6)


def shockwave() -> bytes:
    boom = tone(1, glide(140, 40, 0.06), struck(0.22))
    rubble = noise(1, glide(1600, 140, 0.12), 0.8, struck(0.22), 22)
    return wav(driven(mix((0, 1, boom), (0, 1, rubble)), 2.5), -4)


SOUNDS = {
    sound.__name__: sound
    for sound in (
        menu_move,
        menu_accept,
        menu_back,
        wave_start,
        victory,
        defeat,
        roar,
        shockwave,
    )
}
