"""Sperner's lemma for cubes: unless a color spans, d+1 colors meet (Lemma 3.7).

A *coloring* is a d-dimensional integer array, whose axis i is the coordinate x_(i+1). A color
*spans* if it lies on two opposite faces. Where a point of [0, 1]^d is asked for, each entry
is a painted box. A coloring has at most 8 dimensions and 2^24 entries.
"""

from replicability_core.sperner._algorithms import (
    AlgorithmColoring,
    Tie,
    algorithm_coloring,
    find_tie,
)
from replicability_core.sperner._examples import example_coloring
from replicability_core.sperner._labels import labels, spanning_colors
from replicability_core.sperner._neighborhoods import (
    color_counts,
    colors_in_ball,
    meeting_points,
    neighborhood_bound,
    richest_ball,
)
from replicability_core.sperner._walk import door_walks
from replicability_core.sperner._witness import Witness, all_witnesses, find_witness

__all__ = [
    "AlgorithmColoring",
    "Tie",
    "Witness",
    "algorithm_coloring",
    "all_witnesses",
    "color_counts",
    "colors_in_ball",
    "door_walks",
    "example_coloring",
    "find_tie",
    "find_witness",
    "labels",
    "meeting_points",
    "neighborhood_bound",
    "richest_ball",
    "spanning_colors",
]
