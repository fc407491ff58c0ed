"""Algorithm 1 on real counts: which labs agree?"""

from typing import Any, Self, TypeVar

from replicability_app.data import labs as sources
from replicability_app.data.tables import MAX_BYTES
from replicability_app.engine.actions import action
from replicability_app.engine.scene import Menu, Scene, model_from
from replicability_app.engine.settings import Camera, Choice, Setting, Switch
from replicability_app.engine.view import Button, Control, Heading, View
from replicability_app.engine.work import REDO, UNDO, Work
from replicability_app.markup.html import rendered
from replicability_app.scenes.shared.planning import plan_button
from replicability_app.scenes.shared.settings import (
    certificate_setting,
    delta_setting,
    epsilon_setting,
    seed_setting,
)
from replicability_app.scenes.your_data import panels, summary, tables, words
from replicability_app.scenes.your_data.group import LabGroup, largest_certificate
from replicability_app.scenes.your_data.lab_points import Gap
from replicability_app.scenes.your_data.model import Model
from replicability_app.scenes.your_data.parts import Upload, Uploads

S = TypeVar("S", bound=Setting[Any])

OWN_HEADING = Heading(
    "Do your labs agree?",
    rendered(
        "Each [lab](#lab) rounds its frequencies to an [answer](#output) with a short fingerprint. "
        "The link carries the settings, and never the data."
    ),
)


def _kept(setting: S) -> S:
    """Keep a setting through every preset that does not state it."""
    setting.kept = True
    return setting


class UploadedLabs(Work[tuple[sources.Lab, ...]]):
    lasting = False
    empty = ()

    def parse(self, text: str) -> tuple[sources.Lab, ...]:
        return sources.parsed(text)

    def format(self, value: tuple[sources.Lab, ...]) -> str:
        return sources.written(value)


class YourDataScene(Scene[Model]):
    name, menu = "your-data", Menu("Plan", "Your data", 52)

    source = _kept(
        Choice(
            "Labs",
            {"flights": "Both", "random": "Random", "months": "Months", "yours": "Yours"},
            help="The flights, dealt into labs at random, by month or both ways; or your own labs.",
        )
    )
    method = _kept(
        Choice(
            "Method",
            {"list": "List", "tight": "Tight", "certificate": "Certificate"},
            help="A tight list makes the same promise as a list, and never needs more tosses.",
        )
    )
    epsilon = _kept(epsilon_setting(low=0.005, high=words.MAX_EPSILON))
    delta = _kept(delta_setting())
    certificate = _kept(certificate_setting())  # never capped to fit the data: labs agreed on it
    solid = Switch("Draw three coins in 3D", False)
    seed = seed_setting()
    camera = Camera()
    labs = UploadedLabs(shown_by=["source"])

    @action("add")
    def add(self, sent: dict[str, Any]) -> Self:
        return self._showing(sources.with_lab(self.labs, sources.lab_from(sent)))

    @action("replace")
    def replace_lab(self, id_: str, sent: dict[str, Any]) -> Self:
        """Another file, or another reading of the same one, takes a lab's place."""
        return self._showing(sources.replacing(self.labs, id_, sources.lab_from(sent)))

    @action("remove")
    def remove(self, id_: str) -> Self:
        return self._showing(sources.without(self.labs, id_))

    def _showing(self, labs: tuple[sources.Lab, ...]) -> Self:
        return self.replace(source="yours").with_work({"labs": sources.written(labs)})

    def model(self) -> Model:
        return model_from(Model, self)

    def view(self, model: Model) -> View:
        own, groups = model.own, model.groups
        main = [*groups.values()][-1]
        names, gap = main.coins, _gap(main, own)
        d = len(names) or 1
        largest = min(largest_certificate(d, model.agreement), type(self).certificate.high)
        r = Control("certificate", high=max(largest, self.certificate))
        certified = self.method == "certificate"
        more = ["delta"] if certified else []
        if d == 3 or self.solid:
            more.append("solid")
        if "random" in groups:
            more.append("seed")
        shown = panels.pictures(groups, gap, self.solid) if main.compared else []
        if len(groups) == 1 or not shown:
            shown.append(tables.labs_table(main, own=own))
        if own and main.compared:
            shown.append(tables.estimates_table(main))
        buttons = [Button("report", "Download the report", download=True, primary=True)]
        if (short := groups.get("yours", groups.get("random"))) and short.short:
            method = "secluded" if self.method == "list" else self.method
            buttons.append(plan_button(d, self.delta, short.shortest.fewest_tosses, method))
        if "labs" in self.work:
            buttons[:0] = [UNDO, REDO]
        return View(
            panels=shown,
            readouts=summary.readouts(model, groups, d, own),
            verdict=summary.verdict(model, groups, gap),
            warning=any(_warns(name, group) for name, group in groups.items()),
            key=panels.key(d, gap, self.solid) if main.compared else (),
            controls=[
                Control("source", "flights" if self.source == "yours" and not own else None),
                "method",
                "epsilon",
                r if certified else "delta",
            ],
            more=more,
            buttons=buttons,
            heading=OWN_HEADING if own else None,
            parts=[
                Uploads(
                    [Upload.of(lab) for lab in self.labs],
                    ("coin", "heads", "tosses"),
                    names[:50] if own and names else ["coin 1", "coin 2"],
                    MAX_BYTES,
                )
            ],
            worked=summary.worked(model, main, own),
            code=summary.code(model, main),
            results=lambda: tables.report_rows(groups.values()),
        )


def _gap(main: LabGroup, own: bool) -> Gap | None:
    """Choose the widest gap to draw. The flights keep their usual axes if those show one."""
    usual = [] if own else [gap for gap in main.gaps if gap.axis >= len(main.coins) - 2]
    return next(iter(usual or main.gaps), None)


def _warns(name: str, group: LabGroup) -> bool:
    """Months break the theorem's hypothesis on purpose, so they get no warning."""
    if len(group.compared) < len(group.labs):
        return True
    return name != "months" and bool(group.unguaranteed or group.gaps or group.copies)
