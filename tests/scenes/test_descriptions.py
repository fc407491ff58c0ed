"""What a screen reader is told of each main picture."""

import pytest

from replicability_app.comparison import main_panel
from tests.links import page_at


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("partition", "each row slid by 0.5 against the one below"),
        ("partition", "A is above and to the right; B is below; C is above and to the left"),
        ("partition?shift=0&point=0.5,0.5&radius=0.1", "as a grid. The probe is a box 0.2 wide"),
        ("partition?shift=0&point=0.5,0.5&radius=0.1", "A is around it."),
        ("partition?d=3&shifts=0,0,0", "is centered on (−0.5, −0.5, −0.5)"),
        ("list-rounding?method=grid&epsilon=0.2", "side 0.2 form a grid, so 4 meet at each corner"),
        ("list-rounding?bias=0.55,0.45&runs=7", ", around it, has 7."),
        ("list-rounding?d=9&runs=1", "Equal rows form bands, of these heights: 1."),
        ("list-rounding?tosses=1", "one off the list, "),
        ("certificates?d=12", "B, like the first but for x"),
        ("certificates?own=1", "Each lab has a grid of its own"),
        ("sperner?coloring=quarters", "its corners are A, B, D, C"),
        ("sperner?coloring=quarters", "A, B and C at (0.48, 0.4); B, C and D at (0.48, 0.6)"),
        ("sperner?coloring=stripes", "Nowhere do 3 colors meet"),
        ("costs", "At d = 10: plain 300; grid 1,199; secluded 119,830"),
    ],
)
def test_the_geometry_is_told(link, said):
    assert said in main_panel(page_at(link).view().panels[:2]).description
