"""A few shared bits: with a good certificate, every lab prints the same answer."""

from dataclasses import replace
from typing import Self

import numpy as np

from replicability_app import text
from replicability_app.figures import cells, strips
from replicability_app.figures.answers import tally
from replicability_app.figures.bars import MAX_BARS
from replicability_app.figures.cells import Landing
from replicability_app.figures.palette import ALERT, INK
from replicability_app.figures.plot import Ints
from replicability_app.scenes import coin_scene as shared
from replicability_app.scenes import lens
from replicability_app.scenes.scene import (
    certificate_setting,
    coins_setting,
    delta_setting,
    epsilon_setting,
)
from replicability_app.scenes.view import Button, Control, Handle, Panel, Readout, View
from replicability_app.settings import Switch
from replicability_core import CertificateRounding, coins


class CertificatesScene(shared.CoinScene):
    name = "certificates"

    d = coins_setting(50, marks=(2, 10, 50))
    epsilon = epsilon_setting()
    delta = delta_setting(0.25)
    certificate = certificate_setting()
    own = Switch("Each lab draws its own r", False)

    def rounding(self, certificate: int) -> CertificateRounding:
        return CertificateRounding(
            self.d, epsilon=self.epsilon, delta=self.delta, certificate=certificate
        )

    def settled(self) -> Self:
        highest = 2 ** self.rounding(0).bits - 1
        return super().settled().replace(certificate=min(self.certificate, highest))

    def view(self) -> View:
        rounding = self.rounding(self.certificate)
        total, truth = 2**rounding.bits, self.truth(rounding)
        n, bad = coins.sample_size(rounding, delta=self.delta), rounding.bad_certificates(truth)
        runs = coins.simulate(rounding, truth, tosses=n, runs=self.runs, rng=self.seed)
        landing = self._apart(runs, total) if self.own else shared.landing_of(runs)
        answers = landing.answers
        failing = coins.failure_probabilities(rounding, truth, tosses=n)
        bad_sample = float(failing.outside_tolerance)
        exact = None if self.own else shared.exact_shares(runs, answers, MAX_BARS)
        agreement = float(coins.agreement_probability(rounding, truth, tosses=n))
        limit = f"≤ δ = {self.delta:g}"
        switch = "Share one r again" if self.own else "Give each lab its own r"
        return View(
            panels=[
                *self._pictures(landing),
                shared.bars_panel(answers, exact),
                self._strip(total, bad),
            ],
            readouts=[
                shared.seen_readout(answers),
                Readout("bits", "shared bits, ℓ", rounding.bits),
                Readout(
                    "bad-certificates", "certificates are bad", len(bad), f"{len(bad)} of {total:,}"
                ),
                Readout("bad-share", f"P(bad r) {limit}", len(bad) / total),
                Readout(
                    "bad-sample", f"P(bad sample) {limit}", bad_sample, text.chance(bad_sample)
                ),
            ],
            verdict=self._verdict(landing, self.certificate in bad),
            warning=self.own or self.certificate in bad,
            key=(
                shared.CLOUD_KEY
                if self.d <= 3
                else [("|", INK, "wall"), ("|", ALERT, "wall through the ε₀-band")]
            ),
            controls=["d", "epsilon", "delta", Control("certificate", high=total - 1)],
            more=[Control("bias", truth.tolist()), "own", "runs", "seed"],
            buttons=[Button(switch, {"set": {"own": str(int(not self.own))}}), shared.NEW_DATA],
            worked=[
                f"ℓ = ⌈log₂(d/δ)⌉ = ⌈log₂({self.d}/{self.delta:g})⌉ = {rounding.bits}, and "
                f"ε₀ = ε/(2ˡ+1) = {self.epsilon:g}/{total + 1:,} = "
                f"{text.number(rounding.tolerance, 4)}.",
                shared.sample_size_formula(rounding, self.delta),
                f"A bad certificate: {len(bad)}/{total:,}. A bad sample, whose estimate leaves the "
                f"ε₀-box: {text.chance(bad_sample)}.",
                f"Two labs that share r = {self.certificate} agree with probability "
                f"{text.chance(agreement)}.",
            ],
            code=self._code(n),
            results=lambda: shared.answer_rows(
                answers, None if self.own else shared.exact_shares(runs, answers)
            ),
        )

    def _apart(self, runs: coins.Simulation, total: int) -> Landing:
        """Round the same estimates, each under a certificate of its own."""
        drawn = np.random.default_rng([self.seed, 2]).integers(total, size=self.runs)
        outputs = np.empty_like(runs.estimates)
        for r in np.unique(drawn).tolist():
            outputs[drawn == r] = self.rounding(r).round(runs.estimates[drawn == r]).clip(0, 1)
        answers = tally(outputs, np.unique(outputs, axis=0))
        return Landing(runs.rounding, runs.bias, runs.estimates, answers)

    def _pictures(self, landing: Landing) -> list[Panel]:
        truth, walls = landing.truth, not self.own
        far, near = 1.1 * self.epsilon, min(3.5 * landing.rounding.tolerance, self.epsilon)
        titles = shared.bias_titles(self.d)
        story = (
            f"Estimates around {text.vector(truth)} land on "
            f"{text.counted(landing.answers.seen, 'output')}."
        )
        if self.d > 3:
            whole = strips.coordinate_strips(landing, far, cloud=False, walls=walls)
            close = strips.coordinate_strips(landing, 2 * near, cloud=True, walls=walls)
            return [
                Panel("outputs", "Walls and outputs", story, whole),
                Panel("estimates", "Magnified: the estimates", story, close),
            ]
        corners = lens.window(truth, far, self.lens)
        flat = [shared.flat_title(self.d)]
        around = Panel(
            "around",
            "Drag the truth" if self.d < 3 else f"Slice at coin 3 = {text.number(truth[2])}",
            story,
            cells.plane(landing, *corners, flat, walls=walls).figure(),
            main=True,
            handle=lens.handle("bias", "True bias", truth, *corners, pin=True),
        )
        if self.d == 3:
            space = cells.solid(landing, near, titles, walls=walls)
            return [around, Panel("space", "Magnified (drag to turn)", story, space)]
        figure = cells.plane(landing, truth - near, truth + near, flat, walls=walls).figure()
        return [around, Panel("magnifier", "Magnified: is the ε₀-box cut?", story, figure)]

    def _strip(self, total: int, bad: Ints) -> Panel:
        binned = total > strips.MAX_BINS
        title = f"All {total:,} certificates" + f", {total // strips.MAX_BINS} to a box" * binned
        handle = Handle("certificate", "Certificate", [self.certificate], [0], [total - 1], 0, [0])
        return Panel(
            "certificates",
            f"{title}: × {'holds a bad one' if binned else 'is bad'}. Click one.",
            f"The bad certificates are {', '.join(map(str, bad))}.",
            strips.certificate_strip(total, bad, None if self.own else self.certificate),
            strip=0.21,
            handle=replace(handle, magnets=bad.tolist() if binned else (), also={"own": "0"}),
        )

    def _verdict(self, landing: Landing, bad: bool) -> str:
        answers, r = landing.answers, self.certificate
        seen = text.counted(answers.seen, "answer")
        if self.own:
            return (
                "With no shared r the guarantee does not apply. Different r give different "
                f"answers: here {seen}."
            )
        if bad:
            return (
                f"r = {r} is bad for this truth: a wall cuts the ε₀-box, so labs may split. "
                f"Here they give {seen}, and nobody can tell beforehand."
            )
        answer = text.vector(landing.rounding.round(landing.truth).clip(0, 1), 4)
        if answers.strays:
            return (
                f"r = {r} is good. Its answer is {answer}; "
                f"{text.counted(answers.strays, 'lab')} drew a bad sample and missed it."
            )
        return f"r = {r} is good: every lab prints {answer}. Another good r gives another answer."

    def _code(self, n: int) -> str:
        count = 'print("distinct-outputs", len(np.unique(runs.outputs, axis=0)))'
        if self.own:
            count = f"""\
drawn = np.random.default_rng([{self.seed}, 2]).integers(2**rounding.bits, size={self.runs})
outputs = [
    replace(rounding, certificate=r).round(estimate).clip(0, 1)
    for r, estimate in zip(drawn, runs.estimates)
]
print("distinct-outputs", len(np.unique(outputs, axis=0)))"""
        imports = "from dataclasses import replace\n" * self.own
        return f"""\
{imports}import numpy as np
from replicability_core import CertificateRounding, coins

rounding = CertificateRounding(
    {self.d}, epsilon={self.epsilon}, delta={self.delta}, certificate={self.certificate}
)
bias = {self.truth_code()}
runs = coins.simulate(rounding, bias, tosses={n}, runs={self.runs}, rng={self.seed})
print("bits", rounding.bits)
print("bad-certificates", len(rounding.bad_certificates(bias)))
{count}"""
