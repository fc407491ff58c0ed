from replicability_app.scenes.partition import PartitionScene
from replicability_app.stage import Preset, show

show(
    PartitionScene,
    title="Shift the cubes, and a small box meets at most d+1 of them",
    intro="""
Each cube is the set of estimates that round to one answer, and the probe is the noise around a
truth. Drag it, and try to touch more than d+1 cubes. Then slide the rows, or make the probe larger.
""",
    presets=[
        Preset("The grid: four meet", shift=0, radius=0.1, map=1),
        Preset("Crossings open into T-junctions", shift=0.12, radius=0.1, map=1),
        Preset("Too large a probe", radius=0.3, map=1),
        Preset("Four cubes in 3D", d=3),
        Preset("Eleven in 10D", d=10),
    ],
    mathematics=r"""
A partition is **$(k, \rho)$-secluded** (Definition 3.1) if every closed box of radius $\rho$ meets
at most $k$ of its members.

**Theorem 3.2.** Take half-open unit cubes with lower corners $A n$, $n \in \mathbb{Z}^d$, where
$A$ is upper triangular with unit diagonal and $A_{ij} = (d-j+1)/d$ for $j > i$. This partition is
$(d+1, \tfrac{1}{2d})$-secluded. Its cubes take $d+1$ colors, and those that one such box meets
all differ.

In the plane, rows shifted by $0 < s < 1$ keep to three squares up to radius $\min(s, 1-s)/2$.
""",
)
