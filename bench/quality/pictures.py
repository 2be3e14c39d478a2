"""Getting pictures from FFmpeg and from the two renderers, and the arithmetic to compare them."""

import json
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt

Array = npt.NDArray[np.float64]
Size = tuple[int, int]  # width, height
Settings = Mapping[str, str | float]

DISPLAY_GAMMA = 2.4
# From Y, Cb and Cr to R, G and B.
BT709 = np.array([[1, 0, 1.5748], [1, -0.187324, -0.468124], [1, 1.8556, 0]])
RGB_TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def run(command: Sequence[str | Path], given: bytes = b"") -> bytes:
    done = subprocess.run(command, input=given, capture_output=True, check=False)
    if done.returncode:
        raise SystemExit(f"{command[0]} failed: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout


def probe(clip: Path) -> dict[str, Any]:
    """The first video stream, with its side data merged in."""
    command = "ffprobe -v error -select_streams v:0 -show_streams -of json -i".split()
    stream: dict[str, Any] = json.loads(run([*command, f"file:{clip}"]))["streams"][0]
    for side_data in stream.get("side_data_list", []):
        stream.update(side_data)
    return stream


def decode(clip: Path, filters: str, pixel_format: str, frames: int) -> bytes:
    return run(["ffmpeg", "-v", "error", "-noautorotate", "-i", f"file:{clip}", "-vf", filters,
                "-fps_mode", "passthrough", "-frames:v", str(frames), "-pix_fmt", pixel_format,
                "-f", "rawvideo", "-"])


def filter_i420(frames: bytes, size: Size, filters: str) -> bytes:
    return run(["ffmpeg", "-v", "error", "-f", "rawvideo", "-s", f"{size[0]}x{size[1]}", "-i", "-",
                "-vf", filters, "-fps_mode", "passthrough", "-f", "rawvideo", "-"], frames)


@dataclass(frozen=True)
class Tools:
    renderer: Path
    folder: Path | None

    def render(self, frames: bytes, size: Size, to: Size, settings: Settings) -> Array:
        """Gives pictures, rows, columns and R, G, B from 0 to 1."""
        sizes = {"width": size[0], "height": size[1], "to_width": to[0], "to_height": to[1]}
        arguments = [f"{name}={value}" for name, value in {**sizes, **settings}.items()]
        words = np.frombuffer(run([self.renderer, *arguments], frames), "<u4")
        channels = words.reshape(-1, to[1], to[0], 1) >> np.array([0, 10, 20], np.uint32) & 1023
        return channels / 1023

    def keep(self, name: str, pictures: Sequence[Array]) -> None:
        """Saves the pictures side by side, if a folder was asked for."""
        if self.folder is None:
            return
        joined = np.rint(np.hstack(pictures) * 255).astype(np.uint8)
        self.folder.mkdir(parents=True, exist_ok=True)
        run(["ffmpeg", "-v", "error", "-y", "-f", "rawvideo", "-pix_fmt", "rgb24", "-s",
             f"{joined.shape[1]}x{joined.shape[0]}", "-i", "-", "-update", "1",
             f"file:{self.folder / name}.png"], joined.tobytes())


def psnr(picture: Array, reference: Array) -> float:
    return float(-10 * np.log10(max(np.mean((picture - reference) ** 2), 1e-10)))


def to_lab(picture: Array) -> Array:
    """CIELAB, as a BT.709 display with the BT.1886 curve shows it."""
    xyz = picture**DISPLAY_GAMMA @ RGB_TO_XYZ.T / RGB_TO_XYZ.sum(axis=1)
    x, y, z = np.moveaxis(np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116), -1, 0)
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=-1)


def print_row(*cells: str | float) -> None:
    texts = [cell if isinstance(cell, str) else f"{cell:.2f}" for cell in cells]
    print("| " + " | ".join(texts) + " |", flush=True)


def print_heading(*cells: str) -> None:
    print_row(*cells)
    print("|---" * len(cells) + "|")
