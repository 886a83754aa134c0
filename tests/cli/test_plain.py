"""Plain mode can do all that the app can."""

import re

import pytest

from olgame import Puzzle, Table, make_learner
from olgame.exercises.adversary.exercise import Adversary
from olgame.exercises.game import GameExercise
from olgame.play import long_replay
from olgame.storage.pack import load_pack
from tests.support import SURVIVOR


def play(cli, puzzle, typed, code=0):
    text = cli(f"play {puzzle} --plain", typed, code).stdout
    assert text.isascii()
    return " ".join(text.split())


def test_it_earns_stars_and_saves(cli):
    text = play(cli, "survivor", "0 1 u 0 h h h h\ns my game.toml\n0 1 1 1")
    assert "Par is still within reach" in text
    assert "3 of 3 stars" in text
    assert cli("replay 'my game.toml' --json").records[0]["moves"] == ["0", "0"]
    assert [(r["id"], r["unaided"]) for r in cli("list --json").records if r["stars"]] == [
        ("plan-the-survivor", False)
    ]
    cli("reset --yes")
    assert not any(found["stars"] for found in cli("list --json").records)


def test_the_proof(cli):
    text = play(cli, "survivor", "0 0 0 1 p")
    assert "Upper: W <= N((1+beta)/2)^M = 4*(3/4)^3 = 1.688 W starts at N" in text
    assert "after lower W upper start 1 4 4 round 1 1 3 3" in text
    assert "round 4 0.5 1.562 1.688" in text


def test_the_quiz(cli):
    before, _, after = play(cli, "survivor", "z 0 0 1").partition("Quiz on.")
    question, verdict, answer = after.partition("No: the learner says 1")
    assert "The learner says 1" in before
    assert (verdict, "The learner says" in question) == ("No: the learner says 1", False)
    assert re.search("0 .down.: learner wrong.*Round 2 of 8.*Yes: the learner says 1", answer)
    assert "Yes: it is even" in play(cli, "6.2", "z =")
    assert re.search("No: the learner says 1.*Round 1: ", play(cli, "2.2", "z 4:0 4:0"))


def test_review_and_rematch_at_any_round_and_after_the_end(cli):
    for typed in ("0 0 1 v m", "0 0 1 e\nv\nm"):
        text = play(cli, "survivor", typed)
        assert "3 1 3 lost 2; better: label 0" in text
        assert "Weighted Majority, beta = 1/2 3 2 7.23" in text
    assert "No move gave up" in play(cli, "1.2", "0 0\nv")


def test_a_loss_says_what_went_wrong_and_the_lesson_waits(cli):
    text = play(cli, "survivor", "0 0 1 e")
    assert "slipped out of reach in round 3" in text
    assert "v review" in text
    assert "A survivor with" not in text
    assert "A survivor with" in play(cli, "survivor", "0 0 1 e l")
    assert "A survivor with" in play(cli, "survivor", "0 0 0 1 1 1")


def test_without_hints_only_a_win_shows_the_lesson(cli, write):
    cli("pack p 3.3")
    write("p/pack.toml", "hints = false")
    assert "A survivor with" not in play(cli, "p", "1 e l 1 0 0 1 e l")
    assert "A survivor with" in play(cli, "p", "1 0 0 0 1 1 1")


GAMES = [
    s
    for s in load_pack().sources
    if isinstance(s.exercise, GameExercise) and not s.exercise.about.exam
]


@pytest.mark.parametrize("source", GAMES, ids=lambda source: source.exercise.id)
def test_a_hinted_move_can_be_typed_as_it_is_printed(source, cli):
    exercise, moves = source.exercise, []
    asks = "h " * (len(exercise.about.hints) + 2)
    page = "p" if exercise.kind == "adversary" else "b"
    for _ in range(2):
        text = cli(f"play {exercise.id} --plain", f"{' '.join(moves)} {asks} {page}").stdout
        assert text.isascii()
        moves += re.findall(r"Type\s(\S+)\n", text)
        if exercise.won(exercise.start().play(*moves)):
            break
    assert moves
    assert exercise.solver.outlook(moves, 10).within_reach


def test_a_scripts_extra_moves(cli, write):
    write("a.toml", SURVIVOR.replace("budget = 1\npar = 5", "rounds = 2"))
    assert "the game ends after 2 rounds" in cli("play a.toml --plain", "0 0 0", code=2).stderr
    assert "You scored 2" in play(cli, "a.toml", "0 0\n0")


def test_a_labels_own_word_wins_over_a_command(cli, write):
    write("a.toml", SURVIVOR.replace("[rules]", 'labels = ["n", "y"]\n[rules]'))
    assert "you let it be right" in play(cli, "a.toml", "y")


def test_a_script_is_not_undone_after_its_end_and_an_id_wins_over_a_command(cli, write):
    write("p/a.toml", SURVIVOR)
    write("p/r.toml", SURVIVOR.replace('"survivor"', '"r"'))
    play(cli, "survivor", "0\ne\nu")
    assert [r["id"] for r in cli("list --json").records if r["unfinished"]] == ["plan-the-survivor"]
    play(cli, "p", "1\n0\ne\nr\n0 0")
    assert [r["best"] for r in cli("list p --json").records] == [1, 2]


def test_the_learners_seat(cli):
    text = play(cli, "lives-not-heads", "0 c 0 u h h h h 1 1 1 0 0 v")
    assert "Advice: 11000. spare say 0 say 1 ways 1 0 2 4 0 3 0 1" in text
    assert "V(3) = 2x(1+3) + 3x(1) = 11 >= 8" in text
    assert "Next: predict 1. Type 1" in text
    assert "3 of 3 stars" in text
    assert "Weighted Majority, beta = 1/2: its number of mistakes can reach 6." in text
    assert "No move gave up any score" in text


def test_nobody_is_said_to_have_followed_perfect_experts_when_there_were_none(cli):
    text = play(cli, "8.5", "0 1 1 1 1 1 1")  # as Halving would, which says 1 when nobody votes
    assert "From round 4 on, the best play has a loss of 2." in text
    assert "You always" not in text


def test_the_learner_is_told_what_a_habit_cost(cli):
    text = play(cli, "three-of-a-mind", "1 1 1 0")
    assert "round you said label extra loss 1 1 1 - 2 1 1 - 3 1 0 1" in text
    assert "You always followed the majority of the experts still in" in text
    assert "Not finished. A game counts once it is finished" in play(cli, "8.4", "1 e")
    stars = {found["id"]: found["stars"] for found in cli("list --json").records if found["stars"]}
    assert stars == {"three-of-a-mind": 2}


def test_a_duel(cli):
    text = play(cli, "2.2 --duel", "4 1 u u 4 1 0 7:1@1 e")
    assert "Adversary: the prediction is 1 (breaks). Pick the label." in text
    assert "perfect play the score is 3. The learner gave away 0, and the adversary 1." in text
    assert "Its moves were: 4:0@1 7:1@1" in text
    assert not any(found["stars"] for found in cli("list --json").records)
    assert "one puzzle" in cli("play --duel --plain", code=2).stderr


def test_the_tree_counts_as_help(cli):
    text = play(cli, "2.2", "4:0 d 6:0 7:0")
    assert "4 hypotheses. VC dimension 1 <= Littlestone dimension 2" in text
    assert "3 of 3 stars. Perfect play. You scored" in text


def test_a_hint_after_the_end_and_a_duel_in_a_pack_without_hints(cli):
    assert "You have reached par." in play(cli, "hedge-your-bets", "1/4 0 h h h h")
    cli("pack p 8.4 --no-hints")
    text = play(cli, "p/01-lives-not-heads.toml --duel", "c 11000 1 0 e")
    assert "the counting is left to you" in text
    assert "gave away" not in text.partition("The end.")[2]


def test_binomials_proof_says_when_par_is_gone(cli):
    assert "allows only 7 more, so 9 is out of reach" in play(cli, "8.11", "11111:0")


def test_a_long_replay_says_how_far_it_is(monkeypatch):
    monkeypatch.setattr(long_replay, "_QUIET_FOR", -1)
    told = []
    exercise = Adversary(Puzzle(make_learner("wm"), Table(["01"] * 120)))
    token = long_replay.listener.set(told.append)
    game = exercise.after(["0"] * 120)
    long_replay.listener.reset(token)
    assert game.rounds_played == 120
    assert told == [*(f"Replaying move {move} of 120" for move in (0, 50, 100)), ""]


def test_an_answers_own_letters_are_no_commands(cli, write):
    ask = '[[ask]]\nsay = "?"\nsymbols = {{ {} = [1, 9] }}\nanswer = "{}"\n'.format
    write("a.toml", f"format = 3\n{ask('s', 's + 1')}{ask('q', 'q')}")
    assert "You got 2 of 2 questions right" in play(cli, "a.toml", "s + 1\nq")


def test_a_number_in_the_list_wins_over_an_id_that_looks_like_one(cli, write):
    for name in "23":
        write(f"p/{name}.toml", SURVIVOR.replace('"survivor"', f'"{name}"'))
    play(cli, "p", "2 0")
    assert [(r["id"], r["best"]) for r in cli("list p --json").records] == [("2", None), ("3", 1)]


def test_a_later_question_gives_its_own_hint_first(cli):
    shown = " ".join(cli("play 12.9 --plain", "1\n0\n4\nh\nh\nh").stdout.split())
    hints = "What is w after round 4? Ask again for more.", "Hint 1: Trace w", "The answer is 100."
    assert sorted(hints, key=shown.index) == list(hints)


def test_spelled_out_letters_need_no_word_on_how_to_type_them(cli):
    shown = cli("play 3.8 --plain", "beta").stdout
    assert "You may use beta and\nepsilon.\n" in shown
    assert "Step 1: beta is" in shown


def test_an_authors_word_on_typing_is_kept(cli, write):
    write("own.toml", 'format = 3\nbrief = "Type gamma for γ."\n[proof]\ntheorem = "perceptron"')
    assert "Type gamma for gamma." in cli("play own.toml --plain", "").stdout
