"""How often opening an ordinary document draws a warning from a heading link."""

from benchmarks.data import data_parser, rows
from gistline.text.parsed import ParsedText
from gistline_server.workspace.files import read_content
from gistline_server.workspace.library import Library
from gistline_server.workspace.links import Links
from gistline_server.workspace.shelf import Shelf

WITH_ABSTRACT = {
    "peps": "Abstract\n========\n\n{}\n\nBody\n====\n\n{}",
    "rust-rfcs": "## Summary\n\n{}\n\n## Body\n\n{}",
    "acl-papers": "Abstract\n\n{}\n\nBody\n\n{}",
}


def warnings(text: str, format: str) -> tuple[int, list[str]]:
    """How many summaries a document has, and what the editor would say of them."""
    links, library = Links(ParsedText.parse(text, format)), Library(Shelf())
    summaries = [library.follow(links, link) for link in library.links_in(links, headings=True)]
    found = [each.plain_faults_only().findings for summary in summaries for each in summary.examinations]
    return sum(bool(each.sources) for each in summaries), [
        finding.message for group in found for finding in group
    ]


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--split", default="dev")
    arguments = parser.parse_args()
    for path in sorted((arguments.data / "documents").iterdir()):
        print(path.name, *warnings(*read_content(path)[:2]))
    for name, template in WITH_ABSTRACT.items():
        cases = rows(arguments.data / "summaries" / f"{name}.jsonl.gz", arguments.split)
        results = [
            warnings(template.format(row["references"][0], row["documents"][0]), row["format"])
            for row in cases
        ]
        warned = [messages for _, messages in results if messages]
        print(
            f"{name}: {len(warned)} of {sum(count > 0 for count, _ in results)} linked documents warned",
            *warned,
            sep="\n  ",
        )


if __name__ == "__main__":
    main()
