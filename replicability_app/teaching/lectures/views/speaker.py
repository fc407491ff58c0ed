"""What the speaker's window shows."""

from replicability_app.teaching.lectures import judging
from replicability_app.teaching.lectures.format.lecture import END
from replicability_app.teaching.lectures.position import Position
from replicability_app.teaching.lectures.staging import filled, numbers
from replicability_app.teaching.lectures.views.parts import Speaker
from replicability_app.teaching.lectures.views.picture import as_asked


def for_the_speaker(position: Position) -> Speaker:
    deck, outcome = position.deck, position.outcome or position
    click, known = outcome.click, numbers(outcome.scene, outcome.scene.view())
    right = (f"<p><b>{click.choices[n - 1]}</b></p>" for n in judging.right_choices(position))
    answer, coming = "".join(right) + (click.answer.html if click.answer else ""), ""
    if click.step != END:
        following = deck.question_of(deck.clicks[deck.steps[click.step][-1] + 1].step)
        coming = as_asked(
            deck, following.step, f"<p><b>{following.title}</b></p>{following.question}"
        )
    return Speaker(filled(click.notes, known), filled(answer, known), coming)
