from replicability_app.scenes.list_rounding import ListRoundingScene
from replicability_app.stage import Preset, show

show(
    ListRoundingScene,
    title="Hundreds of noisy estimates, a list of d+1 answers",
    intro="""
Each lab tosses every coin n times and reports the center of the cell that its frequencies fall in.
With enough tosses the cloud stays in the small ε₀-box, and that box meets at most d+1 cells.
""",
    presets=[
        Preset("Ten coins, eleven bands", d=10),
        Preset("The grid with ten coins", d=10, method="grid"),
        Preset("Three coins in 3D", d=3),
        Preset("Too few tosses", tosses=60),
        Preset("A generous δ", delta=0.5),
        Preset("A random bias", bias="random"),
    ],
    mathematics=r"""
**Algorithm 1 (Theorem 4.4).** Scale the secluded partition to side $\varepsilon$, and put
$\varepsilon_0 = \varepsilon/(2d)$. Toss each coin
$n = \lceil \ln(2d/\delta) / (2\varepsilon_0^2) \rceil$ times, round the frequencies to the center
of their cell, and clip to $[0,1]^d$. This is $(d+1)$-list replicable. The constant in $n$ is ours,
from Hoeffding's inequality and a union bound.

Three failures are nested: an error above $\varepsilon$ implies an output off the list, which
implies an estimate outside the $\varepsilon_0$-box. So many runs may show more than $d+1$ outputs,
as long as the extra ones have probability at most $\delta$. The dots are a simulation; the ticks
on the bars are exact.
""",
)
