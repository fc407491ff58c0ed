from replicability_app.scenes.costs import CostsScene
from replicability_app.stage import Preset, show

show(
    CostsScene,
    title="Replicability is paid for in tosses",
    intro="""
A shorter list needs a finer estimate, and one answer needs a finer one still. Compare the methods
as d grows, trade list size against tolerance, and see how many tosses really suffice.
""",
    presets=[
        Preset("A thousand coins", d=1000),
        Preset("The table for 100 coins", d=100, show="table"),
        Preset("The frontier for 1,000", d=1000, show="frontier"),
        Preset("Hoeffding is generous", d=2, show="failure"),
    ],
    mathematics=r"""
Every method tosses each coin $n = \lceil \ln(2d/\delta)/(2\varepsilon_0^2) \rceil$ times, and they
differ in the tolerance $\varepsilon_0$. The paper gives orders of growth; the constants are ours.

| Method | List | Shared | $\varepsilon_0$ |
|---|---|---|---|
| Plain | none | nothing | $\varepsilon$ |
| Grid | $2^d$ | nothing | $\varepsilon/2$ |
| Blocks of $f$ | $(f+1)^{\lfloor d/f \rfloor}(d \bmod f + 1)$ | nothing | $\varepsilon/(2f)$ |
| Secluded | $d+1$ | nothing | $\varepsilon/(2d)$ |
| Tight | $d+1$ | nothing | $\varepsilon/(d+1)$ |
| Certificate | 1 | $\ell = \lceil \log_2(d/\delta) \rceil$ bits | $\varepsilon/(2^\ell+1)$ |
| Random shift | 1 | $d$ real numbers | $\varepsilon\delta/(d+\delta)$ |

The random shift is from Impagliazzo, Lei, Pitassi and Sorrell (STOC 2022). For unit cubes, a list
of $d+1$ forces $\rho \le 1/(2\sqrt{d})$ (arXiv 2211.02694), and every list has
$k \ge (1+2\rho)^d$ (arXiv 2304.04837, also the source of the blocks).
""",
)
