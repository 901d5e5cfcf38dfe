"""WebVTT and SubRip captions, through webvtt-py, as a line for each turn."""

import html
import io
import re
from collections.abc import Iterator
from typing import Any

from gistline import GistlineError
from gistline_server.workspace.readers.content import Content, decode, extracted

_NAMED = re.compile(r"(?:[A-Z][\w.'-]* ){0,2}[A-Z\d][\w.'-]*: ")
_LONGEST_RUN = 50  # words; automatic captions have no stops, so a cue's end must serve for one


def read_vtt(data: bytes) -> Content:
    """WebVTT."""
    return _read(data, "vtt")


def read_srt(data: bytes) -> Content:
    """SubRip."""
    return _read(data, "srt")


def _read(data: bytes, format: str) -> Content:
    import webvtt

    text = "\n".join(line.rstrip() for line in decode(data).strip().splitlines())
    try:
        captions = webvtt.from_buffer(io.StringIO(text), format)
    except (
        webvtt.errors.MalformedFileError,
        webvtt.errors.MalformedCaptionError,
        ValueError,
        IndexError,
    ) as error:
        raise GistlineError(f"it is not a readable .{format} transcript") from error
    return extracted(_pieces(captions))


def _pieces(captions: Any) -> Iterator[tuple[str, str]]:
    speaker, previous, run = None, [""], _LONGEST_RUN + 1
    for caption in captions:
        lines = [" ".join(html.unescape(line).split()) for line in caption.text.splitlines() if line.strip()]
        # Rolling captions repeat the last line of the cue before.
        words = (
            " ".join(lines[len(lines) > 1 and lines[0] == previous[-1] :]) if lines != previous[-1:] else ""
        )
        previous = lines or previous
        named = _NAMED.match(words)
        voice, words = (
            caption.voice or (named and named[0][:-2]) or speaker,
            words[named.end() if named else 0 :],
        )
        if not words:
            continue
        opens_turn = voice != speaker or run > _LONGEST_RUN
        lead = "\n\n" + f"{voice}: " * bool(voice) if opens_turn else " "
        speaker, run = (
            voice,
            0 if re.search(r"[.?!。]", words) else len(words.split()) + run * (not opens_turn),
        )
        yield "", lead[:2] if opens_turn else lead
        yield caption.start[:8], lead[2:] + words
