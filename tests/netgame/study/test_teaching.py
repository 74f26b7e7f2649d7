"""Reviews that teach: flaws, second tries and habits. And `analyse`, for a saved game."""

import json
from contextlib import closing
from random import Random

import pytest

from netgame.session.menu import Menu
from netgame.store.database import Database
from netgame.study.marks import mark_of
from netgame.study.replay import Replay
from netgame.study.review import Review
from tests.support.programs import events_of, run
from tests.support.reviews import TRUMPED


class CountingCoach:
    """It answers at once, from a set number of deals, so that no verdict hangs on the clock."""

    def watch(self, frames, think_s, watcher):
        review = Review(frames, think_s)
        for choice in review.left:
            sight = choice.sight
            played = sight.state.read(sight.seat, choice.move, sight.known)
            analysis = review.match.game.adviser(sight, Random(0), lambda: False, 64, played)
            review.marks[choice.at] = mark_of(analysis, choice.move)
        return review

    def hint(self, asker, adviser, sight, told):
        told(adviser(sight, Random(0), lambda: False, 64))


def saved(lines="attack AS\nresign\n"):
    result = run("play", "durak", *TRUMPED, "--name", "Ana", "--ui", "json", lines=lines)
    return events_of(result, "joined")[0]["id"]


@pytest.fixture
def replay(home):
    game = saved()
    with closing(Database(home)) as database:
        replay = Replay(Menu(database).frames(game)[0], CountingCoach(), 0)
    replay.begin_review()
    return replay


def test_a_mistake_is_named_and_its_answer_is_kept_back_until_it_is_found(replay):
    [mistake], best = replay.mistakes, replay.review.marks[replay.at].best
    answer = replay.review.label(mistake, best)
    assert "It spends your highest trump early." in replay.comment and answer not in replay.comment
    assert replay.obey("try") is None and replay.at == mistake.at
    hands = [seat.hand for seat in replay.scene().layout.seats]
    assert all(hands[0]) and not any(hands[1]) and replay.scene().layout.choices
    assert "QH" in replay.obey("attack qh") and replay.is_trying
    for move, words in [
        ("as", 'The move in the game was "Attack with AS".'),
        ("ks", 'a better move than "Attack with KS". It spends a trump early.'),
        (best, f'Yes, "{answer}"'),
    ]:
        assert answer not in replay.comment
        assert replay.obey(move) is None and words in replay.comment
    assert not replay.is_trying and not replay.scene().layout.choices
    replay.obey("try")
    assert replay.is_over and not replay.attempt
    assert "habit that cost you most" in replay.comment and "Keep your trumps" in replay.comment
    replay.obey("mistake")
    assert f'The better move was "{answer}"' in replay.comment


def test_the_answer_can_be_asked_for_and_a_step_leaves_the_try(replay):
    replay.obey("try")
    replay.obey("next")
    assert not replay.attempt
    replay.obey("try")
    replay.obey("better")
    assert 'The better move was "Attack with' in replay.comment and not replay.attempt


def test_plain_text_and_json_end_with_the_habit_and_plain_takes_a_second_try():
    game = saved()
    review = json.loads(run("review", game, "--json", "--think", 1, check=True).stdout)
    [move], [habit] = review["moves"], review["habits"]
    assert move["sure"] and move["flaw"] == "spends your highest trump early"
    assert (habit["seat"], habit["moves"], habit["loss"]) == (0, 1, move["loss"])
    assert run("review", game, check=True).stdout.strip().endswith(habit["text"])
    text = run("review", game, lines=f"try\nhelp\n９９.\nａｓ\n{move['best']}\n", check=True).stdout
    assert "Find a better move." in text and "The move in the game was" in text
    assert "There is no choice 99." in text and "is not a card" not in text
    assert 'Yes, "Attack with' in text


def test_a_mistake_can_be_tried_again_at_the_table_in_json_lines_and_in_plain(start):
    program = start("play", "durak", *TRUMPED, "--name", "Ana")
    program.send("attack AS", "resign", "review", "try", "", "QH", "branch", "KS")
    [move], asked = program.expect("review")["moves"], program.expect("try")
    assert (asked["seq"], asked["solved"]) == (move["seq"], False)
    assert move["best"] in asked["legal"] and not any(asked["view"]["hands"][1])
    assert [program.expect("refused", "try")["input"] for _ in "12"] == ["QH", "branch"]
    assert "spends a trump early" in program.expect("try", solved=False)["text"]
    program.send(move["best"], "try", "again")
    assert program.expect("try")["solved"] and program.expect("try")["seq"] is None
    assert program.expect("state")["to_move"]

    lines = "attack AS\nresign\nyes\nreview\ntry\n99\nas\nbetter\n"
    text = run("play", "durak", *TRUMPED, "--ui", "plain", lines=lines, check=True).stdout
    asked, _, after = text.partition("There is no choice 99.")
    assert "Find a better move." in asked and "The move in the game was" in after
    assert 'The better move was "Attack with' in after


def test_a_try_that_is_typed_while_the_review_is_judging_is_told_to_wait(terminal):
    person = terminal("play", "durak", *TRUMPED, "--name", "Ana", "--ui", "plain", "--think", 60)
    person.wait_for("1) ")
    person.press("attack AS\rresign\ryes\r")
    person.wait_for("again")
    person.press("review\rtry\r")
    person.wait_for("Moves are still being judged.")


def test_analyse_scores_a_position_of_a_saved_card_game_by_what_its_seat_knew(tmp_path):
    game = saved()
    run("export", game, file := tmp_path / "game.json", check=True)
    options = "--position", 1, "--depth", 16
    by_id, by_file = (run("analyse", each, *options, "--json") for each in (game.upper(), file))
    found = json.loads(by_id.stdout)
    assert (found["position"], found["seat"], found["depth"]) == (1, 0, 16)
    assert by_id.stdout == by_file.stdout and found["moves"][0]["move"].startswith("attack")
    text = run("analyse", game, *options, check=True).stdout
    assert "Ana is to move." in text and "Advice: attack" in text and "QH" not in text
    for more, advice in [(("--position", 99), "Choose from 1 to"), (("--moves", 3), "alone")]:
        refused = run("analyse", game, *more)
        assert refused.returncode == 2 and advice in refused.stderr


def test_analyse_shows_nothing_of_a_card_game_that_is_still_being_played():
    refused = run("analyse", saved("attack AS\n"))
    assert (refused.returncode, refused.stdout) == (1, "") and "stay secret" in refused.stderr
