from replicability_app.scenes.lecture import LectureScene
from replicability_app.scenes.lecture_steps import STEPS
from replicability_app.stage import Preset, show

show(
    LectureScene,
    title="A guided lecture",
    intro="Each step sets a scene, asks for a prediction, and reveals the answer.",
    presets_title="Steps",
    presets=[Preset(f"{n}. {step.title}", step=n) for n, step in enumerate(STEPS, 1)],
    mathematics=r"""
Each step's own page, in the menu above, states its theorem. In short, for $d$ coins, accuracy
$\varepsilon < 1/2$ and a small risk $\delta$:

- No algorithm always gives one answer, even for $d = 1$.
- A list of $d+1$ answers is possible (Theorem 4.4), and no shorter one is (Theorem 4.7).
- With $\lceil \log_2(d/\delta) \rceil$ shared bits, one answer is possible (Theorem 4.6).
- The same holds for any learner that asks $d$ statistical queries at once, as far as the upper
  bounds go (Theorems 5.6 and 5.7).

**At the lectern.** Page Down and Page Up, which a clicker sends, reveal an answer and then move on.
*Present* fills the window in large type, and Escape leaves it. Every control stays live, and the
address always holds the step.
""",
)
