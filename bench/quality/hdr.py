"""Tone mapping of each clip's first frame, beside libplacebo's."""

from fractions import Fraction
from pathlib import Path

import numpy as np
from pictures import Settings, Tools, decode, print_heading, print_row, probe, to_lab

TRANSFERS = {"smpte2084": 1, "arib-std-b67": 2}
ENGINES: dict[str, Settings] = {
    "vidwall": {},
    "libplacebo, default": {"placebo": ""},
    "libplacebo, BT.2390": {"placebo": "tone_mapping=bt2390,peak_detect=no"},
    "not mapped": {"no_tone_mapping": 1},
}


def compare(tools: Tools, clips: list[Path]) -> None:
    print_heading("Clip", "Drawn by", "Mean L*", "Spread of L*", "Mean C*", "Burnt, %",
                  "Delta E from default", "from BT.2390")
    for clip in clips:
        stream = probe(clip)
        if stream.get("color_transfer") not in TRANSFERS:
            raise SystemExit(f"{clip} is neither PQ nor HLG")
        tags: Settings = {
            "format": "i420_10", "matrix": 3, "primaries": 2,
            "transfer": TRANSFERS[stream["color_transfer"]],
            "mastering_peak": float(Fraction(stream.get("max_luminance", 0))),
            "content_peak": stream.get("max_content", 0),
        }
        size = (960, 960 * stream["height"] // stream["width"] // 2 * 2)
        frame = decode(clip, f"scale={size[0]}:{size[1]}:out_range=tv", "yuv420p10le", 1)
        drawn = [tools.render(frame, size, size, {**tags, **engine})[0]
                 for engine in ENGINES.values()]
        tools.keep(clip.stem, drawn)
        labs = [to_lab(picture) for picture in drawn]
        for name, picture, lab in zip(ENGINES, drawn, labs):
            lightness = lab[..., 0]
            distances = [np.linalg.norm(lab - other, axis=-1).mean() for other in labs[1:3]]
            print_row(clip.name, name, lightness.mean(), lightness.std(),
                      np.hypot(lab[..., 1], lab[..., 2]).mean(),
                      100 * np.mean(picture.min(axis=-1) > 254 / 255), *distances)
