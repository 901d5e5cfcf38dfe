"""List a file's key sentences."""

import argparse
from dataclasses import asdict
from pathlib import Path

from gistline.document import Ranking
from gistline.summary import sentences_of
from gistline.text.parsed import ParsedText
from gistline_server.cli import inputs
from gistline_server.cli.terminal import print_json, safe, styled, warn
from gistline_server.workspace.lines import LineIndex
from gistline_server.workspace.links import Links
from gistline_server.workspace.readers.content import landmark_at


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declares the flags."""
    parser.add_argument("file", type=Path, metavar="FILE", help="- is standard input.")
    inputs.add_setting(parser, "highlights.density")
    inputs.add_common(parser)


def run(arguments: argparse.Namespace) -> int:
    """Prints each key sentence after its line, page or time."""
    settings = inputs.settings_for(arguments.file, arguments)
    contents, definitions = inputs.read_inputs([arguments.file], arguments.format)
    text, format, landmarks = contents[arguments.file]
    parsed = ParsedText.parse(text, format, settings.language, definitions)
    ranking = Ranking(parsed, Links(parsed).blocks)
    sentences = sentences_of(
        ranking.excerpt, ranking.key_sentences(settings.highlights.density), ranking.scores
    )
    lines, _ = LineIndex.of(parsed.text).positions([each.start for each in sentences])
    places = [
        (line + 1, landmark_at(landmarks, each.start), each)
        for line, each in zip(lines.tolist(), sentences, strict=True)
    ]
    if arguments.output_format == "json":
        print_json(
            {"sentences": [asdict(each) | {"line": line, "place": place} for line, place, each in places]}
        )
    elif places:
        width = len(str(places[-1][1] or places[-1][0]))
        for line, place, each in places:
            print(styled(f"{place or line:>{width}}:", "dim"), safe(each.text))
    else:
        warn("there is no prose to highlight")
    return 0
