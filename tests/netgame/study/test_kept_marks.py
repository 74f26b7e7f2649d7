"""Marks as a store keeps them."""

import json
from functools import partial, reduce

import msgspec
import pytest

from engines.cards import CARDS
from engines.words import Message, Reader, listed
from netgame.study import kept_marks
from netgame.study.kept_marks import mark_text
from netgame.study.marks import Mark
from tests.support.made_up_language import READER, english_in

REASON = Message(
    ("keeps {cards} for {n} trick", "keeps {cards} for {n} tricks"),
    cards=listed([CARDS["3S"], CARDS["4S"], Message("a joker")]),
    n=2,
)
MARK = Mark(
    "3S", "mistake", 0.1, False, 0.4, 0.5, REASON, "another package's words", ("3S",), False, REASON
)
read_mark = partial(kept_marks.read_mark, has_chances=True)


def with_reason(reason):
    return read_mark(json.dumps(json.loads(mark_text(MARK)) | {"reason": reason}))


def test_a_kept_mark_can_still_be_translated():
    kept = read_mark(mark_text(MARK))
    assert kept == MARK and READER(kept.reason) == READER(REASON)
    assert english_in(READER(kept.reason)) == english_in(READER(kept.habit)) == []
    assert Reader(card=lambda card: "?")(kept.reason) == "keeps ?, ? and a joker for 2 tricks"


@pytest.mark.parametrize(("loss", "is_sure"), [(1, True), (2, False)])
def test_a_mancala_mark_that_an_earlier_release_kept_is_taken_as_it_is(loss, is_sure):
    mark = Mark("3", "good", loss, exact=False, score=-2, reason="stores 1", is_sure=is_sure)
    then = msgspec.to_builtins(mark)
    del then["is_sure"], then["habit"]
    assert read_mark(json.dumps(then), has_chances=False) == mark


def test_a_card_mark_from_a_release_that_called_a_doubtful_move_good_is_worked_out_again():
    then = msgspec.to_builtins(Mark("3S", "good", 0.3, score=0.4, reason="presses with a trump"))
    assert read_mark(json.dumps(then))
    del then["is_sure"], then["habit"]
    assert read_mark(json.dumps(then)) is None


@pytest.mark.parametrize("text", ["", "[]", "{}", 7, None, "[" * 10**5], ids=range(6))
def test_a_mark_that_is_damaged_is_worked_out_again(text):
    assert read_mark(text) is None


@pytest.mark.parametrize(
    "reason",
    [
        {"template": "{a.__class__}", "args": {"a": 1}},
        {"template": "{a[0]}", "args": {"a": "text"}},
        {"template": "{a:999999999}", "args": {"a": 1}},
        {"template": "{a:d}", "args": {"a": "text"}},
        {"template": "{a}{a}", "args": {"a": 1}},
        {"template": "{missing}", "args": {}},
        {"template": "{0}", "args": {}},
        {"template": "{a`}`", "args": {"a": 1}},
        {"template": "", "args": {}},
        {"template": ["one", "many"], "args": {}},
        {"template": "\x1b[2J", "args": {}},
        "\x1b[2J",
        {"card": "no card"},
        {"card": []},
        {"parts": [1, 2], "separator": "x" * 100},
        reduce(lambda inner, _: {"template": "{a}", "args": {"a": inner}}, range(100), 1),
        None,
    ],
)
def test_a_template_that_could_do_more_than_show_its_arguments_is_not_taken(reason):
    assert with_reason(reason) is None


def test_a_reason_that_does_not_fit_its_translation_is_shown_in_english():
    class Demanding:
        def gettext(self, message):
            return "{n} {other}"

    kept = with_reason({"template": "captures {n}", "args": {"n": 3}})
    assert Reader(Demanding())(kept.reason) == "captures 3"
