"""`replicability site OUT`: a folder for any static host, or one HTML file."""

import tempfile
from dataclasses import replace
from pathlib import Path

from replicability_app.hosts.site import folder, one_file
from replicability_app.hosts.site.gathering import Talk, gather
from replicability_app.hosts.site.images import fitted
from replicability_app.hosts.site.runtime import Progress
from replicability_app.markup.html import plain
from replicability_app.teaching.lectures import shelf
from replicability_app.teaching.lectures.dealing import deck_of
from replicability_app.teaching.lectures.format.reading import read


def build(out: Path, lecture: Path | None, progress: Progress, *, notes: bool = False) -> None:
    is_file = out.suffix.lower() in (".html", ".htm") and not out.is_dir()
    if notes and not is_file:
        raise ValueError(
            "--with-notes is for one file, such as talk.html; a folder is for the public"
        )
    with tempfile.TemporaryDirectory() as work:
        try:
            if is_file:
                _build_file(Path(work), out, lecture, notes, progress)
            else:
                _build_folder(Path(work), out, lecture, progress)
        except OSError as error:
            raise ValueError(f"cannot write {error.filename}: {error.strerror}") from None


def _build_folder(work: Path, out: Path, lecture: Path | None, progress: Progress) -> None:
    folder.written_before(out)  # which refuses another's folder before the long work
    talk = _talk(lecture, False, progress) if lecture else None
    folder.write(work, gather(work, talk, progress), out)
    progress(f"The site is in {out}. To try it: replicability preview {out}")


def _build_file(
    work: Path, out: Path, lecture: Path | None, notes: bool, progress: Progress
) -> None:
    one_file.require_ours(out)
    talk = _talk(lecture, notes, progress)
    numpy = gather(work, replace(talk, images=fitted(talk.images, progress)), progress)
    title = plain(deck_of(read(talk.text)).title) if lecture else ""
    size = one_file.write(work, numpy, out, "lecture" if lecture else "home", title)
    warning = " It holds your notes, so keep it from students." * notes
    progress(f"{out} has {size / 1e6:.1f} MB, and opens by double-click.{warning}")


def _talk(path: Path | None, notes: bool, progress: Progress) -> Talk:
    """Only what is shown goes in, and the notes if they are asked for. Comments never do."""
    whole = shelf.file_at(path) if path else shelf.built_in("lecture")
    for problem in shelf.problems_at(path, whole) if path else ():
        progress(f"{path and path.name}, {problem}")
    text = whole.source.public_text
    deck = deck_of(whole if notes else read(text))
    images = shelf.images(path, deck) if path else {}
    return Talk(
        text,
        {name: file.read_bytes() for name, file in images.items()},
        shelf.notes_of(deck) * notes,
    )
