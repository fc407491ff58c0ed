from replicability_app.scenes.sperner import SpernerScene
from replicability_app.stage import Preset, show

show(
    SpernerScene,
    title="Try to keep d+1 colors from meeting. You will lose.",
    intro="""
One rule: no color may touch two opposite sides. Paint the square so that no point has three colors
around it. A color is an algorithm's answer, so a win would be a list shorter than d+1.
""",
    presets=[
        Preset(
            "Four colors, two meetings",
            coloring="painted",
            board="A12B13" * 10 + "C12B13" * 5 + "C12D13" * 10,
        ),
        Preset("Stripes break the rule", coloring="painted", board="A8B9C8" * 25),
        Preset(
            "A walk that leaves the board",
            coloring="painted",
            board="A6B6A6C7" * 8 + "A18C7" * 9 + "E18D7" * 8,
        ),
        Preset("Shrink onto the witness", radius=0.005),
        Preset("The richest neighborhood", radius=0.25, point="richest"),
        Preset("Four colors in a cube", d=3),
    ],
    mathematics=r"""
**Sperner's lemma for cubes (Lemma 3.7).** If no color touches two opposite faces of $[0,1]^d$,
then $d+1$ colors meet at some point.

**The walk.** Label a color 1 if it touches the left side, else 2 if it touches the bottom, else 3.
Join the squares' centers into triangles, and call an edge from a 1 to a 2 a door. The bottom starts
with 1 and ends with 2, so it has an odd number of doors, and no other side has any. A triangle
without a 3 has two doors or none. Enter at the bottom and go from door to door: walks that leave
use up doors in pairs, so one must get stuck, in a triangle with all three labels.

**The neighborhood version** (arXiv 2306.12593). For every radius $\rho$, some box of that radius
holds at least $\left(1 + \frac{\rho}{1+\rho}\right)^d$ colors. It beats $d+1$ only when $d$
is large.
""",
)
