"""A few shared bits: with a good certificate, labs probably report the same output."""

from typing import Self

import numpy as np

from replicability_app import text
from replicability_app.engine.settings import Switch
from replicability_app.engine.view import Button, Control, Readout, View
from replicability_app.figures.answers import tally
from replicability_app.figures.bars import MAX_BARS
from replicability_app.figures.cells import Landing
from replicability_app.scenes.certificates import panels
from replicability_app.scenes.shared import coin_scene as shared
from replicability_app.scenes.shared.settings import (
    certificate_setting,
    coins_setting,
    delta_setting,
    epsilon_setting,
)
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
        limit = f"at most δ = {self.delta:g}"
        switch = "Share one r again" if self.own else "Give each lab its own r"
        return View(
            panels=[
                *panels.pictures(self, landing),
                shared.bars_panel(answers, exact),
                panels.strip(self, total, bad),
            ],
            readouts=[
                shared.seen_readout(answers),
                Readout("bits", f"shared {text.noun(rounding.bits, 'bit')}, ℓ", rounding.bits),
                Readout(
                    "bad-certificates",
                    f"certificates {text.noun(len(bad), 'is', 'are')} bad",
                    len(bad),
                    f"{len(bad)} of {total:,}",
                ),
                Readout("bad-share", "chance of a bad r", len(bad) / total, note=limit, more=True),
                Readout(
                    "bad-sample",
                    "chance of a bad sample",
                    bad_sample,
                    text.chance(bad_sample),
                    note=limit,
                    more=True,
                ),
            ],
            verdict=self._verdict(landing, self.certificate in bad),
            warning=self.own or self.certificate in bad,
            key=panels.key(self, landing),
            controls=[Control("certificate", high=total - 1), "d", "epsilon", "delta"],
            more=[Control("bias", truth.tolist()), "own", "runs", "seed"],
            buttons=[
                Button("own", switch, {"set": {"own": str(int(not self.own))}}),
                *self.drawing_buttons(self.bias),
            ],
            worked=[
                f"ℓ = ⌈log₂(d/δ)⌉ = ⌈log₂({self.d}/{self.delta:g})⌉ = {rounding.bits}, and "
                f"ε₀ = ε/(2ˡ+1) = {self.epsilon:g}/{total + 1:,} = "
                f"{text.number(rounding.tolerance, 4)}.",
                shared.sample_size_formula(rounding, self.delta),
                f"A random r is bad with probability {len(bad)}/{total:,}. A lab's sample is bad, "
                f"with an estimate outside the ε₀-box, with probability {text.chance(bad_sample)}.",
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
        return Landing(runs.rounding, runs.bias, runs.estimates, answers, ~runs.within_tolerance)

    def _verdict(self, landing: Landing, bad: bool) -> str:
        answers, r = landing.answers, self.certificate
        labs, seen = text.counted(self.runs, "lab"), text.counted(answers.seen, "output")
        if self.own:
            return (
                f"Each lab draws its own r, so nothing makes them agree. Here {labs} gave {seen}."
            )
        if bad:
            return (
                f"r = {r} is bad for this truth: a wall cuts the ε₀-box, so labs may split. Here "
                f"{labs} gave {seen}. A lab does not know the truth, so it cannot avoid a bad r."
            )
        output = text.vector(landing.rounding.round(landing.truth).clip(0, 1), 4)
        return (
            f"r = {r} is good: a lab reports {output} with probability at least 1 − δ. Here "
            f"{self.runs - answers.strays:,} of {labs} did. Another r may give another output."
        )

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
        imports = "from dataclasses import replace\n" if self.own else ""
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
