"""Extract, rewrite, verify."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from gistline.budget import Budget
from gistline.checking import verdicts
from gistline.errors import GistlineError
from gistline.faithfulness.examination import examine_summary
from gistline.faithfulness.model.judge import WORKERS, Judge
from gistline.faithfulness.report import CheckedClaim
from gistline.faithfulness.source import Source
from gistline.methods.options import Options
from gistline.rewriting.verification import verified
from gistline.rewriting.writer import Brief, Writer
from gistline.summary import TIMEOUT, WINDOW, Change, Summary, summarize_excerpt
from gistline.text.excerpt import Excerpt
from gistline.text.parsed import ParsedText

_MOST_CLAIMS = 500  # a longer reply has run away


@dataclass(frozen=True)
class Rewriter:
    """A language model, and where it runs: with no endpoint, on this machine."""

    model: str
    endpoint: str | None = None
    window: int = WINDOW
    timeout: float = TIMEOUT

    def __post_init__(self) -> None:
        if not (self.window >= 1 and self.timeout > 0):
            raise GistlineError("window and timeout must be above 0")

    def summarize(
        self,
        excerpt: Excerpt,
        budget: Budget,
        options: Options,
        judge: Judge | None,
        stop: threading.Event | None = None,
    ) -> Summary:
        """A summary of which every sentence has been checked. Another thread can cancel it with `stop`."""
        writer = self._writer()
        if not len(excerpt):
            return Summary([])
        if judge:
            judge.load()  # first, so that no text is sent for a draft that could not be checked
        sources = [Source(text, rows) for text, rows in zip(excerpt.texts, excerpt.scope, strict=True)]
        limit = budget.absolute(excerpt)
        brief = Brief(
            lambda words: _extract(excerpt, sources, words, options),
            *(self.window, limit.about_words, options.query, self.timeout, stop or threading.Event()),
        )
        summary = self._checked(writer, sources, limit, judge, brief)
        if summary.sentences:
            return summary
        extract = summarize_excerpt(excerpt, budget, options)
        notice = Change(
            "discarded", summary.draft or "", "Nothing of it was left, so this summary is an extract"
        )
        return replace(summary, sentences=extract.sentences, changes=[*summary.changes, notice])

    def _writer(self) -> Writer:
        if self.endpoint:
            from gistline.rewriting.endpoint import Endpoint  # slow to import

            return Endpoint(self.endpoint, self.model)
        from gistline.rewriting.local import LocalModel

        return LocalModel(self.model)

    def _checked(
        self, writer: Writer, sources: list[Source], limit: Budget, judge: Judge | None, brief: Brief
    ) -> Summary:
        parsed = ParsedText.parse(draft := writer.write(brief), writer.format)
        if not (examinations := examine_summary(parsed, parsed.rows_in()[:_MOST_CLAIMS], sources)):
            raise GistlineError(f"the reply of {self.model} is empty" + " of claims" * bool(draft.strip()))

        def claims() -> Iterator[CheckedClaim]:
            """A few at a time, so that those past the budget are never put to the model."""
            for first in range(0, len(examinations), WORKERS):
                yield from verdicts(examinations[first : first + WORKERS], judge)
                brief.raise_if_stopped()

        summary = verified(draft, examinations, claims(), limit)
        brief.raise_if_stopped()
        return summary


def _extract(excerpt: Excerpt, sources: Sequence[Source], words: int, options: Options) -> str:
    """All of the prose if it fits, else its best sentences. A transcript's keep their speakers."""
    if excerpt.words.sum() <= words:
        places = [*map(excerpt.locate, range(len(excerpt)))]
    else:
        picked = summarize_excerpt(excerpt, Budget(words=words), options).sentences
        places = [(each.document, excerpt.texts[each.document].row_at(each.start)) for each in picked]
    chosen, parts = set(places), []
    for document, row in places:
        source = sources[document]
        follows_on = (document, row - 1) in chosen and not source.parsed.segments.opens_block[row]
        parts += [
            " " if follows_on else "\n",
            source.statement(int(source.rows.searchsorted(row)), follows_on),
        ]
    return "".join(parts[1:])
