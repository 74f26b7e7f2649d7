import copy
import io

import pytest

from engines.cards import CARDS
from engines.scene import CardChoice, CardTable
from engines.words import Message, Reader, Voice, joined, listed
from scripts import extract_messages
from tests.support.made_up_language import READER, english_in

BEAT = Message("{name} beat {card}. Type `take {card}`.", name="`{Ana}`", card=CARDS["3S"])


def test_a_message_is_its_own_english_and_leaves_names_alone():
    assert BEAT == Reader()(BEAT) == "`{Ana}` beat 3S. Type take 3S."


def test_a_reader_writes_cards_and_commands_in_its_own_way():
    reader = Reader(card=lambda card: "3♠", command="/{}".format)
    assert reader(BEAT) == "`{Ana}` beat 3♠. Type /take 3S."


def test_a_message_stays_one_in_an_error_in_a_copy_and_inside_others():
    whole = joined([str(ValueError(BEAT)), "", listed([Message("a jack"), 7, "Ben"], "or")])
    assert whole == "`{Ana}` beat 3S. Type take 3S. a jack, 7 or Ben"
    assert english_in(READER(copy.deepcopy(whole))) == ["Ana", "Ben"]


def test_a_sentence_that_is_glued_together_shows_in_the_made_up_language():
    assert english_in(READER(Message("Now {deed}.", deed=f"{Message('take')} it"))) == [
        "take",
        "it",
    ]


@pytest.mark.parametrize(
    ("seats", "said"), [(0, "You are out."), (1, "Ben is out."), ([1, 0], "You and Ben are out.")]
)
def test_the_reader_is_spoken_of_in_a_sentence_of_their_own(seats, said):
    voice = Voice(["Ana", "Ben"], you=0)
    assert voice.about(seats, "You are out.", ("{name} is out.", "{name} are out.")) == said


def test_every_message_can_be_extracted():
    assert "Did you mean {word}?" in extract_messages.catalogue()


@pytest.mark.parametrize(
    ("code", "complaint"),
    [
        ('Message(f"Hello {name}")', "must be a literal"),
        ('Message("Hello {name}")', "nothing is given for name"),
        ('Message(("a card", "cards"))', "nothing is given for n"),
        ('voice.about(0, "{name} won.", "{name} won.")', "nothing is given for name"),
        ('Message("Type `undo.")', "backtick"),
    ],
)
def test_a_message_that_could_not_be_translated_is_refused(code, complaint):
    file = io.BytesIO(code.encode())
    file.name = "example.py"
    with pytest.raises(ValueError, match=f"example.py:1: .*{complaint}"):
        list(extract_messages._in_python(file))


def test_moves_that_share_a_label_go_by_their_own_text():
    summaries = {"7D 2C": "takes 7 cards", "7D 3C": "takes 7 cards", "9S": "lays down 9S"}
    choices = tuple(CardChoice(move, (), (), summary) for move, summary in summaries.items())
    labels = CardTable(0, (), (), choices).labels
    assert labels == {"7D 2C": "7D 2C", "7D 3C": "7D 3C", "9S": "Lays down 9S"}
