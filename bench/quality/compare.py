#!/usr/bin/python3
"""Compares a wall's picture with libplacebo's and FFmpeg's on your clips; see docs/picture.md."""

import argparse
from pathlib import Path

import deinterlacing
import hdr
import scaling
from pictures import Tools

FEATURES = {"hdr": hdr.compare, "scaling": scaling.compare, "deinterlacing": deinterlacing.compare}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("renderer", type=Path, help="the program quality_render")
    parser.add_argument("feature", choices=FEATURES)
    parser.add_argument("clips", type=Path, nargs="+")
    parser.add_argument("--pictures", type=Path, help="a folder for side-by-side pictures")
    asked = parser.parse_args()
    FEATURES[asked.feature](Tools(asked.renderer.resolve(), asked.pictures), asked.clips)


if __name__ == "__main__":
    main()
