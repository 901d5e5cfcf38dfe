"""Fuzz targets for atheris: `make fuzz` runs each with bounds checks and AddressSanitizer on."""

import contextlib
import sys

import atheris

with atheris.instrument_imports(include=["gistline", "gistline_server"]):
    import gistline
    from gistline.methods import METHODS
    from gistline.text.formats import FORMATS
    from gistline_server.workspace.readers import READERS

from tests.cli.test_formats import SOURCES
from tests.engine.test_editing import PIECES


def text_from(data, most):
    """Mostly pieces of markup, which random characters would seldom spell."""
    choices = data.ConsumeBytes(data.ConsumeIntInRange(0, most))
    return "".join(
        PIECES[byte % len(PIECES)] if byte > 127 else chr(byte) for byte in choices
    ) + data.ConsumeUnicode(3)


def engine(raw):
    """Every kernel, through every markup format: an edit must equal a fresh open."""
    data = atheris.FuzzedDataProvider(raw)
    format, method = data.PickValueInList(list(FORMATS)), data.PickValueInList(list(METHODS))
    text, typed = text_from(data, 255), text_from(data, 6)
    start = data.ConsumeIntInRange(0, len(text))
    document = gistline.Document(text, format)
    document.edit(start, min(len(text), start + data.ConsumeIntInRange(0, 9)), typed)
    fresh = gistline.Document(document.text, format)
    assert (document.sentences(), document.highlights()) == (fresh.sentences(), fresh.highlights()), (
        format,
        text,
        start,
        document.text,
    )
    with contextlib.suppress(gistline.GistlineError):
        words = data.ConsumeIntInRange(1, 40)
        assert (
            len(
                gistline.summarize(
                    [text, typed], words=words, method=method, format=format, query=typed
                ).text.split()
            )
            <= words
        )
        gistline.check(document.text, text, model="none", format=format, source_format=format)


def readers(raw):
    """A good file with a stretch overwritten is read, or refused with a message."""
    data = atheris.FuzzedDataProvider(raw)
    suffix = data.PickValueInList([".pdf", ".docx", ".html", ".vtt", ".srt"])
    good = next(content for name, (content, _) in SOURCES.items() if name.lower().endswith(suffix))
    good = good if isinstance(good, bytes) else good.encode()
    start = data.ConsumeIntInRange(0, len(good))
    end = start + data.ConsumeIntInRange(0, 40)
    with contextlib.suppress(gistline.GistlineError):
        content = READERS[suffix](good[:start] + data.ConsumeBytes(400) + good[end:])
        gistline.summarize(content.text, format=content.format)


if __name__ == "__main__":
    atheris.Setup([sys.argv[0], *sys.argv[2:]], {"engine": engine, "readers": readers}[sys.argv[1]])
    atheris.Fuzz()
