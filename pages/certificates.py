from replicability_app.scenes.certificates import CertificatesScene
from replicability_app.stage import Preset, show

show(
    CertificatesScene,
    title="Share a few random bits, and every lab gives the same answer",
    intro="""
The labs agree on a number r beforehand, and r slides the walls. Each coin spoils just one r, by
putting a wall through the ε₀-box. Scrub r: at most a δ share of them are bad.
""",
    presets=[
        Preset("A bad certificate", certificate=2),
        Preset("Another good one", certificate=6),
        Preset("No sharing", own=1),
        Preset("A smaller δ costs bits", delta=0.01),
        Preset("Three coins", d=3, certificate=1),
        Preset("Ten coins", d=10),
    ],
    mathematics=r"""
An algorithm is **$\ell$-certificate replicable** (Definition 4.3) if, for at least a $1-\delta$
share of the $r \in \{0,1\}^\ell$, there is one $\varepsilon$-accurate answer that a run given $r$
returns with probability at least $1-\delta$. It can fail in two ways: a bad $r$, or a bad sample.

**Lemma 3.6 and Theorem 4.6.** Take the least $\ell$ with $2^\ell \delta \ge d$, and put
$\varepsilon_0 = \varepsilon/(2^\ell+1)$. Round each coordinate to the nearest $2\varepsilon_0 m$
with $m \equiv r \pmod{2^\ell}$. Each coordinate of the truth makes exactly one $r$ bad, so at most
$d$ of the $2^\ell$ are. Accuracy holds for every $r$, good or bad.
""",
)
