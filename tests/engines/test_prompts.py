"""A prompt, read as a newcomer would read it, means just the cards and moves that are lit."""

import re
from collections import Counter

import pytest

from engines.cardgame.names import RANK_NAMES, SUIT_NAMES
from engines.cards import ACE
from engines.registry import GAMES
from engines.scene import Board
from engines.words import Voice
from tests.engines.test_every_game import EVERY_VARIANT, RandomGame
from tests.support.games import NAMES, Sitting, cards


def ranks_in(words):
    return {rank for rank, name in RANK_NAMES.items() if re.search(rf"\b{name.bare}\b", words)}


def suits_in(words):
    return {suit for suit, name in SUIT_NAMES.items() if name.bare in words}


def cards_in(words):
    return cards(" ".join(re.findall(r"\b(?:10|[2-9JQKA])[CDHS]\b", words)))


def after(pattern, prompt):
    return found[1] if (found := re.search(pattern, prompt)) else ""


def bismarck(prompt, hand, table):
    own = hand or table.seats[table.viewer].piles[0].faces
    if prompt.startswith(("None", "Turn")):
        return []
    if prompt.startswith(("Set", "Play any")):
        return own
    [least] = ranks_in(prompt.partition(".")[0])
    assert "Twos, tens, jokers and four of a kind go on anything." in prompt
    alike, jokers = Counter(card.rank for card in own), sum(card.rank > ACE for card in own)
    return [c for c in own if c.rank >= least or c.rank in (2, 10) or alike[c.rank] + jokers >= 4]


def durak(prompt, hand, table):
    if prompt.startswith("Attack"):
        return hand
    [trumps] = [fact.suit for fact in table.facts if fact.suit]
    ranks = ranks_in(after(r"hrow in (.*) to add", prompt) + after(r"eflect .* with (.*),", prompt))
    attacks = cards_in(after(r"^Beat (.*?)\.", prompt))
    if prompt.startswith("Beat each"):
        attacks = [pile.faces[0] for pile in table.centre if pile.label == "to beat"]
    return [
        card
        for card in hand
        if card.rank in ranks
        or any(card.rank > a.rank if card.suit == a.suit else card.suit == trumps for a in attacks)
    ]


def crazy_eights(prompt, hand, table):
    wanted = after(r"^Play (.*?)(?:\.|, or draw|, or pass)", prompt)
    return cards_in(wanted) or [
        card for card in hand if card.rank in ranks_in(wanted) or card.suit in suits_in(wanted)
    ]


def tricks(prompt, hand, table):
    if prompt.startswith("Bid"):
        return []
    if suits := suits_in(after(r"Follow suit: (.*?)\.", prompt)):
        return [card for card in hand if card.suit in suits]
    barred = after(r"(No .*) may be played", prompt) + after(r"(A \w+) may not be led", prompt)
    return cards_in(after(r"^Lead (\w+)\.", prompt)) or [
        card for card in hand if card.suit not in suits_in(barred) and card not in cards_in(barred)
    ]


READERS = {"bismarck": bismarck, "durak": durak, "crazy-eights": crazy_eights}
READERS |= {"hearts": tricks, "spades": tricks, "basra": lambda prompt, hand, table: hand}
VERBS = {"durak": ("deflect", "take", "pass"), "bismarck": ("chance", "lift", "final")}
VERBS |= {"crazy-eights": ("draw", "pass")}


@pytest.mark.parametrize(("name", "variant"), EVERY_VARIANT)
def test_a_prompt_means_what_is_lit_and_names_each_other_kind_of_move(name, variant):
    checked = 0
    for game in (RandomGame(name, variant, number) for number in (0, 2, 3)):
        for at in game.sample(120):
            if at.move is None or at.state.awaits_automatic:
                continue
            scene = at.state.scene(at.seat, at.known[at.seat], Voice(NAMES.names, at.seat))
            table, prompt, checked = scene.layout, scene.prompt, checked + 1
            if isinstance(table, Board):
                assert re.findall(r"\d+", prompt) == [choice.move for choice in table.choices]
                continue
            lit = {card for choice in table.choices if not choice.warning for card in choice.cards}
            assert set(READERS[name](prompt, table.seats[at.seat].hand, table)) == lit, prompt
            offered = {choice.move.split()[0] for choice in table.choices}
            asked = prompt.lower().replace("a two makes the next player draw", "")
            for verb in VERBS.get(name, ()):
                assert (verb in asked) == (verb in offered), prompt
    assert checked > 20


def test_a_deflection_and_a_take_say_what_they_do_before_they_are_made():
    durak = Sitting(GAMES["durak"], "2C 7H 9D 9S JD QS 7S 3D 4D 5D 6D 8D", "house", 2)
    scenes = (durak.scene(seat) for seat in (0, 1))
    seat = next(scene.layout.viewer for scene in scenes if scene.layout.choices)
    durak.play(("attack 7H", "attack 7S")[seat])
    meanings = {c.move.split()[0]: c.meaning for c in durak.scene(1 - seat).layout.choices}
    assert "must then defend in your place" in meanings["deflect"]
    assert "You pick up the whole attack" in meanings["take"]
    assert not meanings.get("beat")
