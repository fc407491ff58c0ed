from replicability_app.scenes.thresholds import ThresholdsScene
from replicability_app.stage import Preset, show

show(
    ThresholdsScene,
    title="Learning replicates too: round the queries, not the hypothesis",
    intro="""
Points inside a hidden box get label 1. The learner estimates d averages and works the box's corner
out from them. Round those averages on the bricks, and a blur of boxes becomes at most d+1.
""",
    presets=[
        Preset("No rounding: a blur", method="none"),
        Preset("One, with a certificate", method="certificate"),
        Preset("The guaranteed ν", nu="guaranteed"),
        Preset("Boxes in 3D", d=3),
        Preset("Six dimensions", d=6, nu=0.02),
        Preset("The lower bound", show="bound"),
    ],
    mathematics=r"""
**Theorem 5.11.** Examples are uniform on $[0,1]^d$, and $h_t(x) = 1$ when $x_i \le t_i$ for all
$i$. The query $\varphi_i = y\,x_i$ has mean $V t_i/2$, where $V = \prod t_i$, and these $d$ means
determine $t$. Answers within $\nu = \varepsilon^2/(28 + 12(d-1)\varepsilon)$, a constant of ours,
give error at most $\varepsilon$. Rounding them makes the learner $(d+1)$-list replicable. The
error between $s$ and $t$ is exactly $\prod s_i + \prod t_i - 2\prod \min(s_i, t_i)$.

**Theorem 5.12.** No shorter list works. Distance is not error: $(1,0)$ and $(0,0)$ are far apart,
with error 0. But on $[\alpha,1]^d$ with $\alpha = (d-1)/d$, thresholds on opposite faces differ in
error by more than $1/(4d)$ (Lemma 5.13). So for $\varepsilon \le 1/(8d)$ no hypothesis spans that
cube, and Sperner's lemma applies as it did for coins.

**Why the uniform distribution? (Observation 5.10.)** Over all distributions, thresholds have no
constant list size even for $d = 1$, because their Littlestone dimension is infinite. That is cited
here, not simulated.
""",
)
