import random
import re
from functools import partial

import pytest

import blockgame
from blockgame.authoring import fumen
from blockgame.play.practice import arranging
from blockgame.play.practice.practice import Practice
from blockgame.play.practice.queue_pattern import BadPattern, read_pattern
from tests.helpers import bundled, rules_from

ALL = "I O T S Z J L"
ODD_NAMES = ("A", "B", "AB", "BC", "CD", "D", "P5", "*", "Long bar", "a")


def odd_rules():
    return rules_from("\n".join(f'pieces."{name}".shape = "##"' for name in ODD_NAMES))


def parts(text, rules):
    return [(" ".join(names), length) for names, length in read_pattern(text, rules).parts]


@pytest.mark.parametrize(
    "text", ["T,*p4", "t*P4", " T , * p 4 ,", "Ｔ，＊ｐ４", "T、×p4", '"T,*p4"', "`T,\\*p4`", "T,\u200b*p4", "[T]*p4"]
)
def test_a_pattern_as_people_type_it(text):
    assert parts(text, bundled("modern")) == [("T", 1), (ALL, 4)]


@pytest.mark.parametrize(
    ("stack", "text", "expected"),
    [
        ("modern", "[SZ]p2T", [("S Z", 2), ("T", 1)]),
        ("modern", "[^T]!*", [("I O S Z J L", 6), (ALL, 1)]),
        ("modern", "【……t】！", [("I O S Z J L", 6)]),
        ("modern", "[s, z][j l]", [("S Z", 1), ("J L", 1)]),
        ("modern", "*!*p1", [(ALL, 7), (ALL, 1)]),
        ("modern mixed", "[II5l5]p2P", [("I I5 L5", 2), ("P", 1)]),
        ("modern mixed", "[TP]P", [("T P", 1), ("P", 1)]),
        ("modern tiny", "*p2I2c", [("O1 I2 I3 C", 2), ("I2", 1), ("C", 1)]),
        ("shifters", "[snake hook]!SproutRuler", [("Snake Hook", 2), ("Sprout", 1), ("Ruler", 1)]),
    ],
)
def test_what_a_pattern_means(stack, text, expected):
    assert parts(text, bundled(stack)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("AB", [("AB", 1)]),
        ("ABD", [("A", 1), ("B", 1), ("D", 1)]),
        ("a* A", [("a", 1), ("*", 1), ("A", 1)]),
        ("long bar", [("Long bar", 1)]),
        ("[Long bar,D] P5", [("Long bar D", 1), ("P5", 1)]),
    ],
)
def test_names_come_before_the_signs_of_a_pattern(text, expected):
    assert parts(text, odd_rules()) == expected


def test_names_that_can_be_split_in_two_ways_are_refused():
    with pytest.raises(BadPattern, match=r'Character 3: .*"B,CD".*"BC,D"|Character 3: .*"BC,D".*"B,CD"'):
        read_pattern("A,BCD", odd_rules())


@pytest.mark.parametrize(
    ("text", "character", "advice"),
    [
        ("TIXO", 3, 'no piece "X". Write one of I, O'),
        ("Ｔ，［ＳＺ", 3, "Write ]"),
        ("[S[Z]", 1, "Write ]"),
        ("SZ]", 3, "Write ["),
        ("T[]", 2, "empty"),
        ("[^IOTSZJL]", 1, "every piece"),
        ("[SZs]", 4, "twice"),
        ("[SZ]p3", 6, "p1 to p2"),
        ("*p0", 3, "at least one"),
        ("*p", 2, "as in *p4"),
        ("*4", 2, "as in *p4"),
        ("Tp2", 2, "after * or ]"),
        ("*p2!", 4, "after * or ]"),
        ("[T^]", 3, "after ["),
        ("[*]", 2, "by itself"),
        ("*p2;T", 4, "one pattern"),
        ("T" * 501, 501, "at most 500 characters"),
        ("*!" * 200, 285, "at most 1,000 pieces"),
    ],
)
def test_a_bad_pattern_says_where_and_what_to_write(text, character, advice):
    with pytest.raises(BadPattern, match=f"^Character {character}: .*{re.escape(advice)}"):
        read_pattern(text, bundled("modern"))


def test_any_text_is_drawn_from_or_refused_at_one_of_its_characters():
    dice = random.Random(1)
    rules = bundled("modern mixed")
    drawn = 0
    for _ in range(3000):
        text = "".join(dice.choices("TTIIPp52[[]]**^!,; ß²【٣", k=dice.randrange(1, 8)))
        try:
            drawn += bool(read_pattern(text, rules).draw(rules, dice))
        except BadPattern as error:
            assert 0 <= error.index < len(text)
    assert drawn > 100


def practising(text, stack="modern"):
    practice = Practice(blockgame.Game(bundled(stack), 1))
    practice.set_queue(read_pattern(text, practice.rules))
    return practice


def queue(practice, count=5):
    return "".join(piece.name for piece in (practice.game.active.piece, *practice.game.previews))[:count]


def retried(practice, count):
    queues = set()
    for _ in range(30):
        practice.do("place")
        practice.retry()
        queues.add(queue(practice, count))
    return queues


def test_a_retry_draws_again_on_the_position_that_was_set_up():
    practice = practising("T,*p4")
    practice.edit(partial(arranging.show_page, page=fumen.Page(["##........"])))
    practice.edit(partial(arranging.set_hold, pieces=[practice.rules.pieces_by_name["I"]]))
    queues = retried(practice, 5)
    assert len(queues) > 20
    assert all(drawn[0] == "T" and len(set(drawn[1:])) == 4 for drawn in queues)
    assert (practice.game.placed, practice.game.held.name, practice.game.board.masks[0]) == (0, "I", 0b11)


def test_undo_takes_a_new_draw_back():
    practice = practising("*!")
    practice.do("place")
    before = queue(practice)
    practice.retry()
    practice.undo()
    assert (queue(practice), practice.game.placed) == (before, 1)


def test_a_mirror_flips_the_pattern():
    practice = practising("[SJ]!")
    practice.mirror()
    assert retried(practice, 2) == {"ZL", "LZ"}


def test_an_edit_after_a_piece_keeps_the_rest_of_the_draw():
    practice = practising("*!")
    practice.do("place")
    practice.edit(arranging.empty_board)
    assert retried(practice, 5) == {queue(practice)}


def test_a_typed_queue_replaces_pieces_that_triggers_have_painted():
    assert queue(practising("OOOO", "blast"), 2) == "OO"
