#!/usr/bin/python3
"""Makes up footage, and has the vidwall command draw the pictures of docs/picture.md from it."""

import argparse
import json
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
from pictures import Array, run

WIDTH, HEIGHT = 256, 144
BT709_TO_BT2020 = np.array([[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114],
                            [0.0164, 0.0880, 0.8956]])
Tile = dict[str, Any]


def paint(picture: Array, depth: Array, colour: npt.ArrayLike) -> Array:
    """Fills where `depth`, in pixels, is positive."""
    cover = np.clip(depth + 0.5, 0, 1)[..., None]
    return np.asarray(picture * (1 - cover) + cover * np.asarray(colour))


def sunset(balloon_x: float = 70) -> Array:
    """In cd/m2, with BT.709's primaries."""
    y, x = np.mgrid[:HEIGHT, :WIDTH].astype(float)
    from_sun = np.hypot(x - 185, y - 72)
    low = (y / 100).clip(0, 1)[..., None] ** 2
    picture = (1 - low) * [18, 42, 110] + low * [260, 110, 40]
    picture += np.exp(-from_sun / 22)[..., None] * [900, 620, 220]
    picture = paint(picture, 9 - from_sun, [1000, 980, 800])
    for layer, colour in enumerate(([52, 34, 48], [16, 20, 24], [4, 10, 5])):
        ridge = 94 + 15 * layer + 7 * np.sin(x / 31 + 2 * layer) + 2 * np.sin(x / 7 + layer)
        picture = paint(picture, y - ridge, colour)
    across = x - balloon_x
    balloon = 24 - np.hypot(across, y - 48)
    gores = np.sin(7 * np.arcsin((across / np.sqrt(np.maximum(576 - (y - 48) ** 2, 1))).clip(-1, 1)))
    picture = paint(picture, balloon, [210, 14, 10])
    picture = paint(picture, np.minimum(balloon, 2 * gores), [240, 190, 30])
    picture = paint(picture, np.minimum(4 - abs(across), 3 - abs(y - 79)), [20, 10, 5])
    fence = (y > 126) & (y < 140) & (x > 20) & (x < 236) & ((y % 3 == 1) | (x % 18 == 3))
    return paint(picture, fence - 0.5, [90, 80, 60])


def to_pq(light: Array) -> Array:
    power = (light @ BT709_TO_BT2020.T / 10000) ** (2610 / 16384)
    return np.asarray(((3424 / 4096 + 2413 / 128 * power) / (1 + 2392 / 128 * power)) ** (2523 / 32))


def to_sdr(light: Array) -> Array:
    return np.asarray((light / (180 + 0.85 * light.max(axis=-1, keepdims=True))) ** (1 / 2.2))


def encode(path: Path, frames: list[Array], options: str) -> None:
    height, width = frames[0].shape[:2]
    samples = np.rint(np.clip(frames, 0, 1) * 65535).astype("<u2")
    run(["ffmpeg", "-v", "error", "-f", "rawvideo", "-pix_fmt", "rgb48le", "-s",
         f"{width}x{height}", "-i", "-", *options.split(), "-c:v", "ffv1", f"file:{path}"],
        samples.tobytes())


def make_footage(folder: Path) -> None:
    encode(folder / "hdr.mkv", [to_pq(sunset())],
           "-vf scale=out_color_matrix=bt2020,format=yuv444p10le -colorspace bt2020nc "
           "-color_primaries bt2020 -color_trc smpte2084")
    encode(folder / "sdr.mkv", [to_sdr(sunset())], "-pix_fmt yuv444p")
    encode(folder / "small.mkv", [to_sdr(sunset())[16:88, 6:134]], "-s 64x36 -pix_fmt yuv444p")
    encode(folder / "interlaced.mkv", [to_sdr(sunset(50 + 4 * field)) for field in range(8)],
           "-vf format=yuv420p,tinterlace=interleave_top,setfield=tff -field_order tt")


def variants(url: str, key: str, values: list[str]) -> list[Tile]:
    return [{"url": url, "name": f"{key} {value}", key: value} for value in values]


WALLS: dict[str, list[Tile]] = {
    "hdr": variants("hdr.mkv", "tone-mapping", ["off", "on"]),
    "deinterlacing": variants("interlaced.mkv", "deinterlace", ["off", "bob", "adaptive"]),
    "scaling": variants("small.mkv", "quality", ["nearest", "balanced", "best"]),
    "adjustments": [{"url": "sdr.mkv", "name": f"{key} {value}", key: value}
                    for key, value in (("brightness", 0.15), ("contrast", 0.3), ("saturation", -0.7),
                                       ("hue", 0.4), ("gamma", 0.4), ("sharpen", 1))],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("vidwall", type=Path, help="the command")
    parser.add_argument("folder", type=Path, help="where the pictures go")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        make_footage(Path(scratch))
        for name, tiles in WALLS.items():
            columns = min(len(tiles), 3)
            rows = len(tiles) // columns
            layout = Path(scratch) / f"{name}.json"
            layout.write_text(json.dumps({"size": f"{columns * WIDTH}x{rows * HEIGHT}",
                                          "grid": f"{columns}x{rows}", "tiles": tiles}))
            at = "0.08" if name == "deinterlacing" else "0"
            run([asked.vidwall.resolve(), "--layout", layout, "--at", at,
                 "-o", asked.folder / f"{name}.png"])


if __name__ == "__main__":
    main()
