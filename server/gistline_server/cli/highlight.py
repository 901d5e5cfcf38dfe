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


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declares the flags."""
    parser.add_argument("file", type=Path, metavar="FILE", help="- is standard input.")
    inputs.add_setting(parser, "highlights.density")
    inputs.add_common(parser)


def run(arguments: argparse.Namespace) -> int:
    """Prints each key sentence after its line number."""
    settings = inputs.settings_for(arguments.file, arguments)
    parsed = ParsedText.parse(*inputs.read_input(arguments.file, arguments.format), settings.language)
    ranking = Ranking(parsed, Links(parsed).blocks)
    sentences = sentences_of(
        ranking.excerpt, ranking.key_sentences(settings.highlights.density), ranking.scores
    )
    lines, _ = LineIndex.of(parsed.text).positions([each.start for each in sentences])
    numbered = list(zip((lines + 1).tolist(), sentences, strict=True))
    if arguments.output_format == "json":
        print_json({"sentences": [asdict(sentence) | {"line": line} for line, sentence in numbered]})
    elif numbered:
        width = len(str(numbered[-1][0]))
        print("\n".join(f"{styled(f'{line:>{width}}:', 'dim')} {safe(each.text)}" for line, each in numbered))
    else:
        warn("there is no prose to highlight")
    return 0
