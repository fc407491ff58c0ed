from replicability_app.scenes.one_coin import OneCoinScene
from replicability_app.stage import Preset, show

show(
    OneCoinScene,
    title="Even for one coin, no algorithm always gives one answer",
    intro="""
Bias 0 and bias 1 need different answers, so somewhere between them the likeliest answer changes.
Drag the bias across a wall and one bar becomes two. Then try to cure it with more tosses.
""",
    presets=[
        Preset("Safely inside a cell", bias=0.5, tosses=1000),
        Preset("On a wall", bias=0.6, tosses=1000),
        Preset("A million tosses", bias=0.6, tosses=10**6),
        Preset("Ten tosses", tosses=10),
    ],
    mathematics=r"""
With $n$ tosses, the probability of each output of any algorithm is a polynomial in the bias, and
so continuous. Where the likeliest output changes, two outputs tie, and each has probability at
most $1/2$. So for $\varepsilon < 1/2$ and $\delta < 1/2$, no algorithm is 1-list replicable.

More tosses narrow each dip, like $1/\sqrt{n}$, and never lift it above $1/2$. Its bottom lies
slightly off the wall, because a head count on the wall goes to the upper cell. The last dip, next
to bias 1, appears when a cell starts at 1 exactly.
""",
)
