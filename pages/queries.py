from replicability_app.scenes.queries import QueriesScene
from replicability_app.stage import Preset, show

show(
    QueriesScene,
    title="Asking one question at a time can double the list each time",
    intro="""
A learner that asks all d queries at once has them rounded together. One that picks each query from
the last answer has them rounded one by one. Both face a distribution chosen to make them branch.
""",
    presets=[
        Preset("Eight queries: 9 against 256", d=8),
        Preset("Many transcripts, one hypothesis", offset=1),
        Preset("Off the walls", offset=0.4),
        Preset("With certificates", method="certificate"),
        Preset("The worst certificates", method="certificate", luck="worst"),
    ],
    mathematics=r"""
A statistical-query learner needs only the means of $d$ functions into $[0,1]$, each within $\nu$.
With $n = \lceil \ln(2d/\delta)/(2\varepsilon_0^2) \rceil$ and
$\ell = \lceil \log_2(d/\delta) \rceil$:

| Queries | Promise | $\varepsilon_0$ | Samples |
|---|---|---|---|
| Non-adaptive | list $d+1$ (Theorem 5.6) | $\nu/(2d)$ | $n$ |
| Non-adaptive | $\ell$ bits (Theorem 5.7) | $\nu/(2^\ell+1)$ | $n$ |
| Adaptive | list $2^d$ (remark after Theorem 5.6) | $\nu/2$ | $d\,n$ |
| Adaptive | $d\,\ell$ bits (Theorem 5.8) | $\nu/(2^\ell+1)$ | $d\,n$ |

$2^d$ is an upper bound. Whether adaptive queries need it is an open question of the paper, which
also remarks that adaptive data analysis could reuse samples between queries.

**The learners.** For a conjunction of $d$ bits, $\varphi_i = y(1-x_i)$ and
$\nu = \varepsilon/(2d)$; bit $i$ is kept if its answer is at most $\nu$. For a threshold on
$2^d$ points, binary search asks $\varphi = y\,[x \ge \text{mid}]$ with $\nu = \varepsilon/2$.
Their $\nu$ differ, and so do their samples. Here every label is 1, and
the examples that matter are rare, each with a mass near $\nu$.
""",
)
