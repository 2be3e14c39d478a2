"""Interlaces progressive clips, and compares what comes back at field rate with the original.

The figures are the PSNR of R, G and B over all fields, the first and the last included. The
original and FFmpeg's results go through the same wall as progressive frames."""

from pathlib import Path

from pictures import Settings, Tools, decode, filter_i420, print_heading, print_row, probe, psnr

TAGS: Settings = {"format": "i420", "matrix": 2}
ORDERS = {"top": 1, "bottom": 2}
WAYS: dict[str, Settings] = {"adaptive": {}, "live": {"live": 1}, "bob": {"deinterlace": 1}}
RIVALS = ("yadif", "bwdif")
FIELDS = 16
WIDEST = 640


def compare(tools: Tools, clips: list[Path]) -> None:
    print_heading("Clip", "First field", *WAYS, *RIVALS)
    for clip in clips:
        stream = probe(clip)
        width = min(stream["width"], WIDEST) // 2 * 2
        size = (width, width * stream["height"] // stream["width"] // 4 * 4)
        frames = decode(clip, f"scale={size[0]}:{size[1]}:flags=lanczos", "yuv420p", FIELDS)
        original = tools.render(frames, size, size, TAGS)
        for order, scan in ORDERS.items():
            woven = filter_i420(frames, size, f"tinterlace=interleave_{order}")
            drawn = [tools.render(woven, size, size, {**TAGS, "scan": scan, **way})
                     for way in WAYS.values()]
            for rival in RIVALS:
                rebuilt = filter_i420(woven, size, f"{rival}=mode=send_field:parity={order[0]}ff")
                drawn.append(tools.render(rebuilt, size, size, TAGS))
            tools.keep(f"{clip.stem} {order}", [fields[len(fields) // 2] for fields in drawn])
            print_row(clip.name, order, *(psnr(fields, original[: len(fields)]) for fields in drawn))
