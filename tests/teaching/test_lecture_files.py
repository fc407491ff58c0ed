"""Lecture files. `lecture_v1.md` is frozen: never edit it."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from replicability_app import json_text
from replicability_app.cli import main
from replicability_app.engine.request import Request
from replicability_app.engine.response import results_csv
from replicability_app.engine.state import declared
from replicability_app.hosts.catalog import all_pages
from replicability_app.markup.html import plain
from replicability_app.markup.lines import joined
from replicability_app.teaching.explorables import explorables
from replicability_app.teaching.lectures import shelf
from replicability_app.teaching.lectures.dealing import deck_of, require_playable
from replicability_app.teaching.lectures.deck_page import ANOTHER_LECTURE
from replicability_app.teaching.lectures.format.packing import packed, unpacked
from replicability_app.teaching.lectures.format.reading import read, text_of_file
from replicability_app.teaching.lectures.staging import staged
from replicability_app.teaching.lectures.views.parts import Lesson, Review
from tests.links import page_at
from tests.teaching.lectures import NEXT, deck, frame, opening, problems, steps, words

FROZEN = (Path(__file__).parents[1] / "data" / "lecture_v1.md").read_text("utf-8")
FROZEN_LINK = (
    "eNpFkEtvwjAQhO_-FSMRcSlJSdVeIiHErT23Ug99SAYvjVVjU-8Gg6L89zr0wcnW7uzM7leWpRIrjho8tydIG4mW6k"
    "CRbfANalVmgZpM8ExuE3Y0_idY8adagZ01hLCF0FFmSFZaFAZXqAtYDyvVefKxtVux_iObE2JIrHhDPgfudczROWfJ"
    "o2Qxn0ZtbMeLeVWrSAfSrsFvq7pT3IbU4CNaU266NfFllcfzIn_2Fe5DwpYS-KvTkRgb7c_dFCIL1uGIHZEsVYkXvO"
    "EpBQWskLRzIG8YwUP7kCdiNWqOWTNy-Q30nCiqBzmbMPp-F1h-VhqGGTTDhXxtfovX2Aa8OkJ9fVtU2YXAJOjrGW6G"
    "nGFQHN_7_mYYCrDo0w-wVSbDQgbO-k9lTZMB-z9ozuawGDpvMtKlWdTzKe3Z5sgR2_SwuKC71Od3au_06b-k2gyswV"
    "pHniF0su-E1Tc6JqZ4"
)
BUILT_IN = [
    pytest.param(name, step.id, step, id=f"{name} {step.id}")
    for name in ("lecture", "learn")
    for step in shelf.built_in(name).steps
    if step.asks
]
NOTES = {"act": "notes", "with": True}


@pytest.mark.parametrize(
    "how", [("lecture", opening(FROZEN)), (f"lecture?lecture={FROZEN_LINK}&v=1",)]
)
def test_a_version_one_file_and_its_link_open_whole(how):
    slide, asked, revealed, pasted = (page_at(*how, *[NEXT] * n) for n in range(4))
    assert (slide.step, slide.view().panels) == ("welcome", [])
    assert (asked.step, asked.scene.shift, revealed.scene.shift) == ("shifting-the-rows", 0, 0.5)
    assert [r.name for r in asked.view().readouts if not r.hidden] == ["grid-cubes"]
    assert revealed.view().verdict == (
        r"It meets 3, as long as \rho \le 1/4. The set {1, 2} and x^{{2}} stay."
    )
    assert [option.state for option in revealed.view().part(Lesson).options] == ["", "right"]
    assert (pasted.step, pasted.scene.name, pasted.scene.d) == ("ten", "list-rounding", 10)
    assert "bars" not in [panel.name for panel in pasted.view().panels]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_saved_on_windows(encoding):
    text = FROZEN.replace("Welcome", "Café")
    assert steps(text_of_file(text.replace("\n", "\r\n").encode(encoding))) == steps(text)


@pytest.mark.parametrize(
    ("right", "wrong", "line", "told"),
    [
        ("partition?", "partiton?", 10, "no scene “partiton”; did you mean “partition”"),
        ("&radius=", "&raduis=", 10, "did you mean “radius”"),
        ("shift=0.5", "shift=7", 11, "shift must be a number from 0 to 1"),
        ("reveal: shift", "reveel: shift", 11, "did you mean “reveal”"),
        ("grid-cubes", "grid-cube", 12, "did you mean “grid-cubes”"),
        ("{{most-cubes}}", "{{most_cubes}}", 21, "did you mean “most-cubes”"),
        ("### Notes", "### Note", 23, "read as the section “notes”"),
        ("hide: bars", "hide: bar", 31, "did you mean “bars”"),
        ("id: ten", "id: end", 27, "is taken"),
    ],
)
def test_a_mistake_names_its_line_and_the_near_match(right, wrong, line, told):
    (problem,) = problems(FROZEN.replace(right, wrong))
    assert re.match(f"line {line}: .*{told}", str(problem))


def test_all_problems_are_listed_and_only_what_cannot_be_played_stops_it():
    playable = FROZEN.replace("grid-cubes", "grid-cube").replace("hide: bars", "hide: bar")
    review = frame("lecture", {}, opening(playable)).parts[Review.module]
    assert [line for line, _ in review.problems] == [12, 31]
    with pytest.raises(ValueError, match=r"line 11: .*line 27: "):
        require_playable(
            read(playable.replace("shift=0.5", "shift=7").replace("id: ten", "id: end"))
        )


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("---\nversion: 4\n---\n## a", "versions 1 to 3"),
        ("## a\n" * 201, "200 steps"),
        ("x" * 100_001, "100 kB"),
    ],
    ids=["version", "steps", "size"],
)
def test_limits_are_stated_and_the_open_lecture_stays(text, told):
    sent = frame("lecture", {"step": "4"}, opening(text))
    assert told in sent.notices[0] and sent.values["step"] == "4"


@pytest.mark.parametrize("version", [2, 3])
def test_nothing_in_a_file_runs_or_is_fetched(version):
    words = (
        r"<b onclick=x>y</b> [c]({{step}}:x) ![a](//x/y.png) [b](javascript:x) $\text{<img src=x>}$"
    )
    text = f"## <b>t</b>\n### Ask\n{words}\n- [x] {words}\n### Answer\n{words}\n### Notes\n{words}"
    sent = frame("lecture", {}, NOTES, opening(f"---\nversion: {version}\n---\n{text}"), NEXT)
    markup = " ".join(
        [
            sent.heading.intro,
            sent.heading.html,
            sent.answer,
            sent.parts[Lesson.module].options[0].html,
            sent.parts[Lesson.module].speaker.notes,
        ]
    )
    assert ("&lt;b onclick" in markup) == (version == 2)
    assert not re.search(r'<(b |img)|href="javascript', markup)


def test_notes_reach_only_the_speaker_and_never_a_link():
    values = frame("lecture", {}, opening(FROZEN), NEXT).values
    assert b"Let them try" not in json_text.write(frame("lecture", values))
    speaker = frame("lecture", values, NOTES).parts[Lesson.module].speaker
    assert "Let them try" in speaker.notes and "It meets 3" in speaker.answer
    assert "A pasted link" in speaker.coming
    assert "Let them try" not in unpacked(values["lecture"])


def test_a_cut_link_says_so():
    sent = frame("lecture", {"lecture": packed(read(FROZEN))[:-9]})
    assert "cut short" in sent.notices[0]


@pytest.mark.parametrize("name", ["lecture", "learn", "paper"])
def test_a_link_shows_every_click_of_its_file(name):
    def public(whole):
        return [replace(click, notes="", file_line=0) for click in whole.clicks]

    own, carried = shelf.built_in(name), read(unpacked(packed(shelf.built_in(name))))
    assert public(deck_of(carried)) == public(deck_of(own))
    assert deck_of(carried).macros == deck_of(own).macros


def test_in_version_two_no_mark_swallows_later_steps():
    text = "## A\nidea: 5 %% 2, <script> and <details>\n```mermaid\ngraph\n```\n## B\n7 %% 3"
    assert [*map(words, steps(f"---\nversion: 2\n---\n{text}"))] == [
        "idea: 5 %% 2, <script> and <details> graph",
        "7 %% 3",
    ]


def test_version_two_shows_what_other_tools_would_take_for_their_own():
    text = "Note: a <b>c</b> ==d== [[ef]]\n\n% g\n\n---\n\n# H\n\n### Text\n- [x] i"
    (step,) = steps(f"---\ntitle: Talk #3: coins\nversion: 2\n---\n## A\n{text}")
    assert words(step) == "Note: a <b>c</b> ==d== [[ef]] % g H [x] i" and not step.choices
    assert deck("---\ntitle: Talk #3: coins\nversion: 2\n---\n## A").title == "Talk #3: coins"


@pytest.mark.parametrize(
    "link",
    [
        {"step": "gone", "reveal": "1", "shift": "0.3", "v": "2"},
        {"step": "1", "reveal": "1", "offset": "hardest", "epsilon": "0.1", "v": "1"},
    ],
)
def test_a_link_to_another_lecture_opens_this_one_with_nothing_revealed(link):
    text = "## Rows\nscene: partition?shift=0\n### Answer\nThree."
    sent = frame("lecture", {"lecture": packed(read(text)), **link})
    assert (sent.values["reveal"], sent.values["shift"], sent.notices) == ("0", "0", [])
    assert sent.parts[Lesson.module].remark == ANOTHER_LECTURE


@pytest.mark.parametrize("text", ["", "---\ntitle: Soon\n---\n", "<!-- later -->"])
@pytest.mark.parametrize("view", ["steps", "read"])
def test_a_lecture_with_no_steps_says_so(text, view):
    sent = frame("lecture", {"lecture": packed(read(text)), "view": view}, NOTES, NEXT)
    assert "no steps" in sent.heading.intro and sent.notices == []
    assert "no steps" in frame("lecture", {}, opening(text or " ")).notices[0]


def test_progress_that_a_browser_stored_as_settings_is_kept():
    stored = {
        "step": "grid",
        "pick": "1",
        "done": "rounding start",
        "work": '{"one-coin": {"bias": "0.3", "edition": "one-coin 1a2b"}}',
        "edition": "grid 77",
    }
    sent = frame("learn", stored)
    lesson = sent.parts[Lesson.module]
    assert [stop.done for stop in lesson.stops[:3]] == [True, True, False]
    assert lesson.options[0].state == "wrong" and sent.notices == []
    assert frame("learn", sent.values, {"act": "go", "with": "one-coin"}).values["bias"] == "0.3"
    assert {"done", "work"} <= set(all_pages()["learn"].info().private)


@pytest.mark.parametrize("visit", ["[]", '{"done": [1]}', '{"left": {"a": 1}}', '{"attempt": {}}'])
def test_a_damaged_visit_gets_a_notice(visit):
    assert "visit must be" in frame("learn", {"visit": visit}).notices[0]


def test_a_printed_step_is_the_step_as_written():
    moved = frame("lecture", {"step": "6"}, {"set": {"epsilon": "0.05"}}).values
    for values in (moved, frame("lecture", moved, NEXT, NEXT).values):
        printed = frame("lecture", values, {"act": "print", "with": ["6", False]})
        assert [each.text for each in printed.readouts if each.name == "tosses"] == ["3,506"]
        assert printed.values["epsilon"] == "0.1"


def test_check_lists_every_problem_and_fails_only_what_cannot_be_played(tmp_path, capsys):
    (file := tmp_path / "talk.md").write_text("## A\n==b==\n\n![](c.png)\n")
    assert main(["check", str(file)]) == 0
    said = capsys.readouterr().out
    assert re.findall(r"talk.md, line (\d)", said) == ["2", "4"] and "1 step, 2 problems" in said
    file.write_text("## A\nscene: sperrner\n==b==\n")
    assert main(["check", str(file)]) == 1
    said = capsys.readouterr()
    assert "line 2: there is no scene" in said.out and "line 3: " in said.out
    assert "cannot be played; see line 2" in said.err
    assert main(["check", str(tmp_path / "none.md")]) == 1


def test_a_served_file_is_followed_and_a_mistake_keeps_the_last_good_one(tmp_path, monkeypatch):
    path = tmp_path / "talk.md"
    path.write_text(FROZEN, "utf-8")
    monkeypatch.setenv(shelf.FILE_VARIABLE, str(path))
    values = frame("lecture", {"step": "2"}).values
    assert (values["step"], values["radius"]) == ("shifting-the-rows", "0.1")
    path.write_text(FROZEN.replace("radius=0.1", "radius=0.2"), "utf-8")
    assert frame("lecture", values).values["radius"] == "0.2"
    path.write_text(FROZEN.replace("Shifting the", "Sliding the"), "utf-8")
    renamed = frame("lecture", {**values, "reveal": "1"}).values
    assert (renamed["step"], renamed["reveal"]) == ("sliding-the-rows", "1")
    path.write_text(FROZEN.replace("radius=0.1", "radius=0.2"), "utf-8")
    frame("lecture", values)
    path.write_text(FROZEN.replace("radius=0.1", "radios=0.3"), "utf-8")
    broken = frame("lecture", values)
    assert broken.values["radius"] == "0.2" and "talk.md, line 10" in broken.notices[0]


def test_the_command_refuses_a_bad_file_before_it_starts(tmp_path, capsys):
    (tmp_path / "talk.md").write_text("## a\nscene: sperrner\n")
    assert main(["--no-browser", "--lecture", str(tmp_path / "talk.md")]) == 1
    assert "talk.md, line 2: there is no scene" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["lecture", "learn", "paper"])
def test_the_built_in_lectures_are_sound_files(name):
    assert problems(shelf.built_in_text(name)) == []


def test_no_scene_shares_a_settings_name_with_the_pages_that_hold_it():
    guests = {name for kind in explorables().values() for name in kind.settings}
    for name in ("lecture", "learn", "paper", "editor"):
        assert not guests & declared(type(all_pages()[name])).keys()


@pytest.mark.parametrize(("name", "step_id", "step"), BUILT_IN)
def test_an_open_question_sends_nothing_that_it_hides(name, step_id, step):
    sent, whole = frame(name, {"step": step_id}), staged(step.scene, (step.asked,)).view()
    everything = json_text.write(replace(sent, parts={})).decode()
    assert {readout.name for readout in sent.readouts} <= set(step.show)
    told = [whole.verdict, whole.code, *whole.worked, *(p.description for p in whole.panels)]
    assert not [words for words in told if json_text.write(words).decode() in everything]
    marks = [mark for panel in sent.panels if panel.figure for mark in panel.figure.marks]
    named = {*(m.layer for m in marks), *(x.name for x in [*sent.panels, *sent.buttons])}
    assert not named & set(step.hide)
    assert not any(panel.finding for panel in sent.panels)
    assert (
        not any(option.state for option in sent.parts[Lesson.module].options)
        and not sent.parts[Lesson.module].speaker
    )
    assert len(results_csv(all_pages()[name], Request(sent.values, [])).splitlines()) == 1


@pytest.mark.parametrize(
    ("name", "step_id", "secret"),
    [
        ("lecture", "1", r"\b(199|[34] answers)|\"[A-D](: \d+)?\""),
        ("lecture", "collapse", r"\"[A-D]: \d+\""),
        ("lecture", "3", r"1,024"),
        ("lecture", "why", r"gap 1/"),
        ("lecture", "6", r"14,023"),
        ("lecture", "9", r"1\.42"),
        ("lecture", "10", r"2 of 8|\bbad\b"),
        ("lecture", "11", r"\"bits\",\"title"),
        ("lecture", "13", r"d\+1|2ᵈ"),
        ("learn", "summary", r"\b11\b"),
    ],
)
def test_no_words_of_an_open_question_hold_its_answer(name, step_id, secret):
    sent = frame(name, {"step": step_id})
    words = re.findall(r'"[^"]*"', json_text.write(replace(sent, parts={}, values={})).decode())
    assert not re.search(secret, ",".join(words))


@pytest.mark.parametrize(
    "step", [s for s in shelf.built_in("learn").steps if s.choices], ids=lambda s: s.id
)
def test_each_question_of_learn_checks_itself(step):
    assert sum(choice.right for choice in step.choices) == 1
    for number, choice in enumerate(step.choices, 1):
        scene = page_at(f"learn?step={step.id}", {"act": "pick", "with": number})
        assert scene.reveal == choice.right == (step.id in scene.visit.done)
        reason = plain(scene.deck.last_of(step.id).answer.reasons[number - 1])
        assert choice.right or (reason and reason in scene.view().verdict)
        assert "–" not in scene.view().verdict


def test_learn_defines_each_term_before_it_uses_it():
    texts = [
        " ".join(joined(passage.words) for passage in (*s.text, *s.ask, *s.answer))
        + " ".join(joined(choice.words + choice.why) for choice in s.choices)
        for s in shelf.built_in("learn").steps
    ]
    for term in [
        "bias",
        "replicable",
        "color",
        "ρ",
        "lab",
        "estimate",
        "cell",
        "output",
        "list",
        "probe",
        "brick",
        "certificate",
        "ε",
        "δ",
    ]:
        first = next(text for text in texts if re.search(rf"\b{term}s?\b(?!-)", text))
        assert re.search(rf"\*\*{term}s?\*\*", first), term


@pytest.mark.parametrize("reveal", ["0", "1"])
def test_a_step_omits_parts_throughout_and_puts_other_controls_under_more(reveal):
    sent = frame("learn", {"step": "rounding", "reveal": reveal})
    assert [panel.name for panel in sent.panels] == ["magnifier"]
    assert "list-size" not in [readout.name for readout in sent.readouts]
    assert [control.name for control in sent.controls] == ["round"]
    assert {"d", "epsilon"} <= {control.name for control in sent.more}
