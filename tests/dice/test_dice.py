import os
import re
import subprocess
import sys
from array import array
from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import icepool
import pytest

from tenplus.dice import DiceError, FixedDice, SecureDice, SeededDice, distribution, parse, roll, sources


@pytest.mark.parametrize(
    ("notation", "faces", "shown"),
    [
        ("3d6kh2+1", [2, 6, 4], "3d6kh2+1: [(2), 6, 4] = 11"),
        ("3d6kl2", [2, 6, 4], "3d6kl2: [2, (6), 4] = 6"),
        ("4d6dl1", [3, 3, 5, 3], "4d6kh3: [3, 3, 5, (3)] = 11"),
        ("2d20dh", [17, 3], "2d20kl1: [(17), 3] = 3"),
        (" D% − 2 ", [100], "1d100-2: [100] = 98"),
        ("1+2d4-d6+3", [1, 4, 6], "2d4-1d6+4: [1, 4, 6] = 3"),
        ("-3", [], "-3: [] = -3"),
    ],
)
def test_notation(notation, faces, shown):
    assert str(roll(notation, FixedDice(faces))) == shown


@pytest.mark.parametrize(
    ("notation", "message"),
    [
        ("", "No dice"),
        ("2d", "Can't read"),
        ("2d6 3", "Can't read"),
        ("2d6+", "at '+'"),
        ("٢d6", "Can't read"),
        ("0d6", "rolls no dice"),
        ("d0", "1 to 1000 sides"),
        ("d1001", "1 to 1000 sides"),
        ("2d6kh3", "between 1 and 2"),
        ("2d6dl2", "between 1 and 2"),
        ("600d6+401d6", "At most 1000 dice"),
        ("d6-1000001", "At most 1,000,000"),
        ("d6" + "+1" * 100, "at most 200 characters"),
    ],
)
def test_what_is_refused(notation, message):
    with pytest.raises(DiceError, match=re.escape(message)):
        parse(notation)


def test_at_the_limits():
    assert len(roll("1000d1000+1000000").faces) == 1000
    with pytest.raises(DiceError, match="too many results"):
        distribution("1000d1000")


def test_advantage_and_disadvantage_cancel():
    better, worse = parse("2d6+1").with_edge(1), parse("2d6+1").with_edge(-1)
    assert [dice.text for dice in (better, worse, better.with_edge(-1))] == ["3d6kh2+1", "3d6kl2+1", "2d6+1"]


def test_fixed_dice_must_fit():
    with pytest.raises(DiceError, match="can't show 7"):
        roll("d6", FixedDice([7]))
    with pytest.raises(DiceError, match="missing"):
        roll("2d6", FixedDice([1]))


def test_seeded_dice_repeat_and_are_fair():
    faces = SeededDice(1).faces(6000, 6)
    assert faces == SeededDice(1).faces(6000, 6) != SeededDice(2).faces(6000, 6)
    assert {face: round(count, -3) for face, count in Counter(faces).items()} == dict.fromkeys(range(1, 7), 1000)


@pytest.mark.parametrize("sides", [6, 1000])
def test_secure_dice_come_from_the_system_and_favour_no_face(monkeypatch, sides):
    # Every draw once, with the unfair ones first.
    draws = list(range(65536))
    monkeypatch.setattr(sources, "_draws", [])
    monkeypatch.setattr(os, "urandom", lambda size: array("H", [draws.pop() for _ in range(size // 2)][::-1]).tobytes())
    each = 65536 // sides
    assert Counter(SecureDice().faces(each * sides, sides)) == dict.fromkeys(range(1, sides + 1), each)
    assert draws == []


def test_a_roll_is_secure_unless_told_otherwise(monkeypatch):
    monkeypatch.setattr(sources, "_draws", [])
    monkeypatch.setattr(os, "urandom", bytes)
    assert roll("3d20").faces == [1, 1, 1]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no fork.")
def test_a_forked_process_rolls_its_own_dice():
    script = """import os; from tenplus.dice import roll
roll("1d6"); parent = os.fork(); parent and os.wait(); print(roll("20d100").faces, flush=True)"""
    rolls = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert len(set(rolls.splitlines())) == 2


def some_dice(random, most):
    """Notation, and the same dice in icepool."""
    bonus = random.randint(-5, 5)
    notation, oracle = str(bonus), icepool.Die([bonus])
    for _ in range(random.randint(1, 2)):
        size, sides, sign = random.randint(1, most), random.randint(1, 2 * most), random.choice("++-")
        keep, how = random.randint(1, size), random.choice(["", "kh", "kl", "dh", "dl"])
        pool = icepool.d(sides).pool(size)
        die = (pool if not how else pool.highest(keep) if how in ("kh", "dl") else pool.lowest(keep)).sum()
        notation += f"{sign}{size}d{sides}{how}{how and (keep if how[0] == 'k' else size - keep)}"
        oracle = oracle + die if sign == "+" else oracle - die
    return notation, oracle


def test_odds_equal_icepools():
    random = Random(1)
    for _ in range(150):
        notation, oracle = some_dice(random, 6)
        ways = distribution(notation)
        every = prod(parse(notation).sides)
        expected = {total: Fraction(count, oracle.denominator()) for total, count in oracle.items()}
        assert {total: Fraction(count, every) for total, count in ways.items()} == expected, notation


def test_rolling_every_face_gives_the_distribution():
    random = Random(2)
    for notation in ["3d4kh2-3d3kl2+1", *(some_dice(random, 2)[0] for _ in range(30))]:
        throws = product(*(range(1, sides + 1) for sides in parse(notation).sides))
        assert Counter(roll(notation, FixedDice(faces)).total for faces in throws) == dict(distribution(notation))
