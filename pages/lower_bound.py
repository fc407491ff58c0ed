from replicability_app.scenes.lower_bound import LowerBoundScene
from replicability_app.stage import Preset, show

show(
    LowerBoundScene,
    title="No algorithm has a list shorter than d+1",
    intro="""
Suppose one had a list of d. Color each bias by its likeliest output, and find where d+1 colors
meet. Biases that close toss alike, so one distribution must hold d+1 heavy outputs. It cannot.
""",
    presets=[
        Preset("Zoom in a hundred thousand times", part="zoom", gap=0.000003),
        Preset("The distributions merge", part="merge", gap=0.0001),
        Preset("The overflow", part="overflow", gap=0.0001),
        Preset("Where the theorem is silent", part="overflow", gap=0.0001, delta=0.4),
        Preset("Three coins", d=3, part="merge"),
    ],
    mathematics=r"""
**Theorem 4.7.** For $\varepsilon < 1/2$ and $\delta < 1/(d+1)$, no algorithm for $d$ coins is
$d$-list replicable. (The paper states it for $\delta \le 1/(d+2)$.)

A $k$-list algorithm's likeliest output on the list has probability at least $(1-\delta)/k$. By
Sperner's lemma, $d+1$ biases as close as we like have $d+1$ different such outputs. By
**Lemma 4.8** their output distributions differ in total variation by at most
$n \, d \, \lVert a-b \rVert_\infty$. In the limit one distribution holds all $d+1$ masses, so
$k \ge (1-\delta)(d+1)$.

No $d$-list algorithm exists to be drawn. The colorings here are Algorithm 1's, whose $d+1$ outputs
just fit, at about $1/(d+1)$ each.

**Certificates.** Drawing an $\ell$-bit certificate at random gives a list of $2^\ell$, hit with
probability $(1-\delta)^2$. Hence $2^\ell \ge (1-\delta)^2(d+1)$. This says nothing about the best
dependence on $\delta$.
""",
)
