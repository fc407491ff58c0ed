from pathlib import Path

import streamlit as st

from replicability_app.scenes.home import HomeScene
from replicability_app.stage import Preset, show

show(
    HomeScene,
    title="Same experiment, different answers. Unless you round well.",
    intro="""
Two hundred labs toss the same d coins, and report many different frequencies. Rounding to
a grid leaves up to 2ᵈ answers. Shift the grid's rows like bricks, and at most d+1 are left.
""",
    presets=[
        Preset("Three coins: 8 against 4", d=3),
        Preset("Ten coins: 1,024 against 11", d=10),
        Preset("A random bias: the grid does as well", d=10, offset="random"),
        Preset("One coin", d=1),
    ],
    mathematics=r"""
An algorithm is **$k$-list replicable** (Definition 4.2) if for every truth there is a list of at
most $k$ answers, all within $\varepsilon$ of it, and a run lands on the list with probability at
least $1-\delta$. The list depends on the truth; the algorithm never knows it.

For $d$ coins, $k = d+1$ is possible (Theorem 4.4), and nothing shorter is (Theorem 4.7). Numbers
refer to Dixon, Pavan, Vander Woude and Vinodchandran, *List and Certificate Complexities in
Replicable Learning*, arXiv 2304.02240.
""",
)

st.header("Where next", anchor=False)
for page, question in {
    "lecture": "Take the guided lecture",
    "partition": "Why do bricks beat the grid?",
    "list_rounding": "How many tosses does it take?",
    "one_coin": "Why not just one answer?",
    "sperner": "Can you beat d+1?",
    "certificates": "What if the labs share a few bits?",
    "costs": "What does it all cost?",
    "thresholds": "Does it work for learning?",
    "your_data": "Try it on real data",
}.items():
    st.page_link(Path(__file__).with_name(f"{page}.py"), label=f"{question} →")
