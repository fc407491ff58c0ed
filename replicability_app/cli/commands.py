"""The `replicability` command."""

import argparse
import io
import ipaddress
import os
import re
import sys
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path
from typing import NoReturn

from replicability_app.data.reading import CHOICES, Reading, flag


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def _port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"must be from 1 to 65535, got {text!r}")
    return int(text)


def _address(text: str) -> str:
    try:
        return str(ipaddress.IPv4Address(text))
    except ValueError:
        raise argparse.ArgumentTypeError(f"must be an IPv4 address, got {text!r}") from None


def _web_address(text: str) -> str:
    if not re.fullmatch(r"https?://[^/?#\s]+[^?#\s]*", text):
        raise argparse.ArgumentTypeError(
            f"must begin with https:// and have no query, got {text!r}"
        )
    return text


def _centimeters(text: str) -> float:
    found = re.fullmatch(r"(\d+(?:\.\d*)?) ?(?:cm)?", text)
    if not (found and 3 <= float(found[1]) <= 60):
        raise argparse.ArgumentTypeError(f"must be from 3 to 60 cm, got {text!r}")
    return float(found[1])


def _version() -> str:
    try:
        return metadata.version("replicability-explorer")
    except metadata.PackageNotFoundError:
        return "(not installed)"


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="replicability", description="Open Replicability Explorer.", allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {_version()}")
    parser.add_argument("--port", type=_port, help="default: the first free one from 8501")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--classroom", action="store_true", help="let anyone on the local network connect"
    )
    parser.add_argument(
        "--address", type=_address, help="with --classroom: serve on this address alone"
    )
    parser.add_argument(
        "--lecture",
        type=Path,
        metavar="FILE",
        help="give this file at /lecture, and follow its edits",
    )
    parser.add_argument(
        "--public-url",
        type=_web_address,
        metavar="URL",
        help="point Copy link and the QR code at the site published there",
    )
    commands = parser.add_subparsers(
        dest="command", metavar="[estimate | check | site | preview | figure]"
    )

    checking = commands.add_parser(
        "check",
        help="list a lecture file's problems",
        description="List a lecture's problems, each with its line. The exit status is 1 if it "
        "cannot be played.",
    )
    checking.add_argument("file", type=Path, metavar="FILE", help="the lecture, in Markdown")

    site = commands.add_parser(
        "site",
        help="write the app as a static site",
        description="Write a folder that any static host can serve, or one HTML file that opens "
        "with no network. Python runs in the browser.",
        allow_abbrev=False,
    )
    site.add_argument(
        "out",
        type=Path,
        metavar="OUT",
        help="a new folder, a name that ends in .html, or an earlier build",
    )
    site.add_argument(
        "--lecture",
        type=Path,
        default=argparse.SUPPRESS,
        metavar="FILE",
        help="give this file at lecture/, without its notes",
    )
    site.add_argument(
        "--with-notes", action="store_true", help="put the notes in one HTML file too"
    )

    figure = commands.add_parser(
        "figure",
        help="draw a page's picture as PDF, SVG or PNG",
        description="Draw a page's picture for a paper or a slide, with its key and its fonts.",
        allow_abbrev=False,
    )
    figure.add_argument(
        "link", metavar="LINK", help='a page with its settings, such as "partition?d=3"'
    )
    figure.add_argument(
        "out", type=Path, metavar="OUT", help="a name that ends in .pdf, .svg or .png"
    )
    figure.add_argument("--panel", default="", metavar="NAME", help="by default, the main picture")
    figure.add_argument(
        "--width",
        type=_centimeters,
        default=12.0,
        metavar="CM",
        help="by default 12; its text has 8 pt or more",
    )

    previewing = commands.add_parser("preview", help="serve a static site on this machine")
    previewing.add_argument("out", type=Path, metavar="OUT", help="the folder that site wrote")
    previewing.add_argument("--port", type=_port, default=8000, help="by default 8000")

    estimate = commands.add_parser(
        "estimate",
        help="estimate coins replicably from a file",
        description="Estimate coins replicably. Labs must agree on the settings first.",
        allow_abbrev=False,
    )
    estimate.add_argument("file", metavar="FILE", help="CSV, TSV or xlsx; - for standard input")
    estimate.add_argument("--epsilon", type=float, required=True, metavar="E", help="the accuracy")
    estimate.add_argument("--delta", type=float, required=True, metavar="D", help="the risk")
    method = estimate.add_mutually_exclusive_group()
    method.add_argument(
        "--certificate", type=int, metavar="R", help="shared random bits, as a number"
    )
    method.add_argument(
        "--tight", action="store_true", help="larger cells, which need fewer tosses"
    )
    estimate.add_argument("--json", action="store_true", help="print the report as JSON")
    reading = estimate.add_argument_group(
        "how to read the file",
        "What you leave out is guessed, or asked if it matters. A column is a name, or a position "
        "such as #3. Commas separate the items of a list.",
    )
    for name, choice in CHOICES.items():
        if isinstance(choice.takes, str):
            metavar = choice.takes.upper()
            reading.add_argument(flag(name), default="", metavar=metavar, help=choice.help)
        else:
            reading.add_argument(flag(name), default="", choices=choice.takes, help=choice.help)
    return parser


def _run(options: argparse.Namespace) -> None:
    # Each command imports its own libraries, which are slow to load.
    if options.command == "estimate":
        from replicability_app.cli.estimate import run
        from replicability_app.data.report import Agreement

        agreement = Agreement(options.epsilon, options.delta, options.certificate, options.tight)
        reading = Reading(**{name: getattr(options, name) for name in CHOICES})
        run(options.file, agreement, reading, as_json=options.json)
    elif options.command == "check":
        from replicability_app.cli.check import check

        check(options.file)
    elif options.command == "preview":
        from replicability_app.hosts.site.preview import preview

        preview(options.out, options.port)
    elif options.command == "site":
        from replicability_app.hosts.site.build import build

        build(
            options.out,
            options.lecture,
            lambda step: print(step, flush=True),
            notes=options.with_notes,
        )
    elif options.command == "figure":
        from replicability_app.hosts.figure.command import write_figure

        write_figure(options.link, options.out, options.panel, options.width)
    else:
        from replicability_app.hosts.streamlit.launch import serve

        if options.address and not options.classroom:
            raise ValueError("--address goes with --classroom")
        serve(
            port=options.port,
            browser=not options.no_browser,
            classroom=options.classroom,
            address=options.address,
            lecture=options.lecture,
            public_url=options.public_url or "",
        )


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a file or a pipe gets UTF-8 on every system
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    options = _parser().parse_args(arguments)
    try:
        _run(options)
        sys.stdout.flush()
    except ValueError as error:
        print(f"replicability: {error}", file=sys.stderr)
        return 1
    except BrokenPipeError:  # as after `| head`; Python would complain again while it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
