"""A small synthesiser. A signal is a list of samples; times are seconds."""

import io
import math
import struct
import wave
from collections.abc import Callable, Iterable
from random import Random

RATE = 32000
Signal = list[float]
Curve = Callable[[float], float]


def _times(length: float) -> list[float]:
    return [index / RATE for index in range(int(length * RATE))]


def glide(start: float, end: float, time: float) -> Curve:
    """Covers two thirds of the way in `time`."""
    return lambda t: end + (start - end) * math.exp(-t / time)


def struck(decay: float, attack: float = 0.001) -> Curve:
    return lambda t: min(t / attack, 1) * math.exp(-t / decay)


def swell(peak: float, rise: float, fall: float) -> Curve:
    return lambda t: math.exp(-(((t - peak) / (rise if t < peak else fall)) ** 2))


def noise(length: float, pitch: Curve, q: float, level: Curve, seed: int) -> Signal:
    """White noise through a band-pass filter that follows `pitch`, peaking at 1."""
    random, band, low, out = Random(seed), 0.0, 0.0, []
    for t in _times(length):
        g = math.tan(math.pi * pitch(t) / RATE)
        passed = (band + g * (random.random() * 2 - 1 - low)) / (1 + g * (g + 1 / q))
        band, low = 2 * passed - band, low + 2 * g * passed
        out.append(passed * level(t))
    return _scaled(out, 1)


def tone(
    length: float, pitch: Curve, level: Curve, harmonics: Iterable[float] = (1,)
) -> Signal:
    phase, out, series = 0.0, [], list(enumerate(harmonics, 1))
    for t in _times(length):
        phase += math.tau * pitch(t) / RATE
        out.append(level(t) * sum(gain * math.sin(n * phase) for n, gain in series))
    return out


def metal(length: float, pitch: float, decay: float) -> Signal:
    """A struck blade: pairs of beating, inharmonic modes, of which the high die first."""
    modes = ((1, 1), (1.59, 0.7), (2.76, 0.8), (3.43, 0.45), (4.61, 0.4), (5.4, 0.3))
    out = [
        sum(
            gain
            * math.exp(-t * math.sqrt(ratio) / decay)
            * (
                math.sin(math.tau * pitch * ratio * t)
                + 0.5 * math.sin(math.tau * pitch * ratio * 1.007 * t)
            )
            for ratio, gain in modes
        )
        for t in _times(length)
    ]
    return _scaled(out, 1)


def mix(*layers: tuple[float, float, Signal]) -> Signal:
    """Each layer is (start, gain, signal), and fades over its last fifth."""
    out = [0.0] * max(int(start * RATE) + len(signal) for start, _, signal in layers)
    for start, gain, signal in layers:
        for index, sample in enumerate(signal):
            fade = min((1 - index / len(signal)) * 5, 1)
            out[int(start * RATE) + index] += gain * fade * sample
    return out


def driven(signal: Signal, drive: float) -> Signal:
    """Soft clipping, which gives a low thump overtones that small speakers can play."""
    return [math.tanh(sample * drive) for sample in _scaled(signal, 1)]


def wav(signal: Signal, peak: float) -> bytes:
    """Mono and 16 bits, with its peak at `peak` decibels."""
    samples = [round(s) for s in _scaled(signal, 32767 * 10 ** (peak / 20))]
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"={len(samples)}h", *samples))
    return data.getvalue()


def _scaled(signal: Signal, peak: float) -> Signal:
    gain = peak / max(map(abs, signal))
    return [sample * gain for sample in signal]
