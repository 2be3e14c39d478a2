"""Enlarging and shrinking of each clip's first frame, beside libplacebo's default preset.

PSNR is of R, G and B. An enlarged picture is compared with the original that it was shrunk from,
and a shrunk one with Lanczos 3 in double precision. Aliasing is in dB below full scale, on luma:
what an enlarged picture holds beyond its source's Nyquist limit, or how much a shrunk one changes
when all beyond its own limit is first taken out of the source."""

from pathlib import Path

import numpy as np
from pictures import (BT709, DISPLAY_GAMMA, Array, Settings, Size, Tools, decode, print_heading,
                      print_row, probe, psnr)
from scipy.fft import dctn, idctn

TAGS: Settings = {"format": "i420_10", "matrix": 2}
ENGINES: dict[str, Settings] = {
    "best": {"quality": 3},
    "libplacebo": {"placebo": ""},
    "balanced": {"quality": 0},
}
ENLARGE = (1.5, 2, 3)
SHRINK = (1.5, 2, 4)
LARGEST = (576, 384)  # of the part that is used


def lanczos(count: int, to: int, offset: float) -> Array:
    stride = count / to
    centres = (np.arange(to) + offset) * stride - 0.5
    distance = (np.arange(count) - centres[:, None]) / max(stride, 1)
    weights = np.sinc(distance) * np.sinc(distance / 3) * (np.abs(distance) < 3)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def resize(plane: Array, to: Size, across: float = 0.5) -> Array:
    """`across` is where a new sample lies in its cell."""
    return lanczos(plane.shape[0], to[1], 0.5) @ plane @ lanczos(plane.shape[1], to[0], across).T


def resize_rgb(picture: Array, to: Size) -> Array:
    planes = [resize(picture[..., channel], to) for channel in range(3)]
    return np.clip(np.stack(planes, axis=-1), 0, 1)


def to_i420_10(picture: Array, size: Size) -> bytes:
    """With chroma sited left."""
    y, cb, cr = np.moveaxis(picture @ np.linalg.inv(BT709).T, -1, 0)
    half = (size[0] // 2, size[1] // 2)
    planes = [64 + 876 * resize(y, size), *(512 + 896 * resize(c, half, 0.25) for c in (cb, cr))]
    return b"".join(np.rint(plane).clip(0, 1023).astype("<u2").tobytes() for plane in planes)


def band_limit(picture: Array, limit: Size) -> Array:
    spectrum = dctn(picture, axes=(0, 1))
    spectrum[limit[1]:] = 0
    spectrum[:, limit[0]:] = 0
    return np.asarray(idctn(spectrum, axes=(0, 1)))


def luma(picture: Array) -> Array:
    return np.asarray(picture @ np.linalg.inv(BT709)[0])


def enlarge(tools: Tools, name: str, original: Array, small: Size) -> list[float]:
    size = (original.shape[1], original.shape[0])
    frame = to_i420_10(original, small)
    drawn = [tools.render(frame, small, size, {**TAGS, **engine})[0] for engine in ENGINES.values()]
    tools.keep(name, drawn)
    return [*(psnr(picture, original) for picture in drawn),
            *(psnr(luma(picture), band_limit(luma(picture), small)) for picture in drawn)]


def shrink(tools: Tools, name: str, original: Array, small: Size) -> list[float]:
    size = (original.shape[1], original.shape[0])
    frames = to_i420_10(original, size) + to_i420_10(band_limit(original, small), size)
    drawn = [tools.render(frames, size, small, {**TAGS, **engine}) for engine in ENGINES.values()]
    tools.keep(name, [pair[0] for pair in drawn])
    # libplacebo shrinks in linear light, so each is judged by the reference that suits it better.
    references = [resize_rgb(original**power, small) ** (1 / power) for power in (1, DISPLAY_GAMMA)]
    return [*(max(psnr(pair[0], reference) for reference in references) for pair in drawn),
            *(psnr(luma(pair[0]), luma(pair[1])) for pair in drawn)]


def load(clip: Path) -> Array:
    stream = probe(clip)
    # Every ratio then gives even sizes.
    width, height = (min(stream[side], most) // 24 * 24
                     for side, most in zip(("width", "height"), LARGEST))
    filters = f"crop={width}:{height},scale=flags=lanczos+accurate_rnd+full_chroma_int"
    return np.frombuffer(decode(clip, filters, "rgb24", 1), np.uint8).reshape(height, width, 3) / 255


def compare(tools: Tools, clips: list[Path]) -> None:
    print_heading("Clip", "Scaling", *(f"PSNR, {name}" for name in ENGINES),
                  *(f"Aliasing, {name}" for name in ENGINES))
    originals = {clip.stem: load(clip) for clip in clips}
    for measure, ratios in ((enlarge, ENLARGE), (shrink, SHRINK)):
        for ratio in ratios:
            what = f"{measure.__name__} {ratio}"
            rows = []
            for name, original in originals.items():
                small = (int(original.shape[1] / ratio), int(original.shape[0] / ratio))
                rows.append(measure(tools, f"{name} {what}", original, small))
                print_row(name, what, *rows[-1])
            print_row("mean", what, *np.mean(rows, axis=0))
