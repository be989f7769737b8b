"""Runs steps until every strand of a move has ended or waits for someone."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from tenplus.dice import Dice, DiceSource, FixedDice, Roll
from tenplus.engine.commands import Reply
from tenplus.engine.entries import AnyEntry, Noted, Rolled, Thrown
from tenplus.engine.questions import Prompt
from tenplus.engine.runs import HERE, Frame, Mark, Point, Run, Scope, Strand, Throw
from tenplus.engine.state import State
from tenplus.engine.world import Reader
from tenplus.errors import Refusal
from tenplus.rules import Shelf
from tenplus.rules.model import Block, Step
from tenplus.rules.phrases import sentence
from tenplus.rules.vocabulary import GM, Absent, Expr, Gone

MAX_BRANCHING = 40


@dataclass(frozen=True, slots=True)
class Manner:
    """How a command is played out. By default every prompt waits."""

    # As at a table: a prompt with one answer answers itself, an offer doesn't wait, and rolls can be amended.
    flowing: bool = False
    # The characters, and "gm", who are asked for every die.
    real_dice: frozenset[str] = frozenset()
    # The GM acts, and may name what is hidden.
    gm: bool = False
    # Only looking: prompts take any answer, and play stops at the first roll.
    ahead: bool = False


class Unmet(Refusal):
    """A refusal by a move's own conditions, which the GM may waive."""


class DiceAwaited(Exception):
    pass


S = TypeVar("S", bound=Step)


class Asker(NamedTuple):
    pose: Callable[[Play, Any], Prompt]
    settle: Callable[[Play, Any, Prompt, Reply], None]
    # For a prompt that the GM cancels.
    cancel: Callable[[Play, Any], None]


RUNNERS: dict[type[Step], Callable[[Play, Any], None]] = {}
ASKERS: dict[type[Step], Asker] = {}


def runs(kind: type[S]) -> Callable[[Callable[[Play, S], None]], Callable[[Play, S], None]]:
    def register(run: Callable[[Play, S], None]) -> Callable[[Play, S], None]:
        RUNNERS[kind] = run
        return run

    return register


class Play(Reader):
    """One command's work."""

    strand: Strand
    frame: Frame
    step: Step

    def __init__(self, shelf: Shelf, state: State, dice: DiceSource, manner: Manner) -> None:
        super().__init__(shelf, state)
        self.dice = dice
        self.manner = manner
        self.entries: list[AnyEntry] = []
        self.marks: dict[str, Mark] = {}
        self.offers: list[tuple[Prompt, Point, str]] = []
        self.tape: dict[str, Throw] = {}
        self.cuts: list[Point] = []
        self.reversing = 0
        # An option that the command picks in advance.
        self.pick = ""
        # The number that the latest entry tells of: that entry, the number's cell, and its value before.
        self.counting: tuple[AnyEntry, tuple[str, str], int] | None = None
        self.run = Run(self.draft.seq)
        self.scopes = self.run.scopes
        self._pushed: list[Frame] = []
        self._throws = 0

    def resume(self, run: Run) -> None:
        self.run, self.scopes = run, run.scopes

    def log(self, entry: AnyEntry) -> None:
        self.entries.append(entry)

    def keep(self, scope: Scope) -> int:
        self.scopes.append(scope)
        return len(self.scopes) - 1

    def assign(self, name: str, value: Any) -> None:
        scope = self.scope
        while name not in scope and "^" in scope:
            scope = self.scopes[scope["^"]]
        scope[name] = value

    def push(self, block: Block, scope: int | None = None, edition: str = "") -> None:
        """Blocks run in the order pushed, before the step after this one."""
        if block.steps:
            self._pushed.append(
                Frame(edition or self.game.edition, block.address, self.frame.scope if scope is None else scope)
            )

    def again(self, stage: str) -> None:
        """Comes back to this step, after whatever it has pushed."""
        self.frame.at -= 1
        self.frame.stage = stage

    def stop(self) -> None:
        """Ends the move that is running. A move that set it off goes on."""
        top, frames = self.var("_top"), self.strand.frames
        self.work(len(frames) // 4)
        frames[:] = [
            frame for frame in frames if self.inside(self.scopes[frame.scope], lambda _: self.var("_top")) != top
        ]

    def refuse(self, reason: str) -> bool:
        """Turns the command down if it began this move, and else stops the move. False if the GM waives it."""
        if self.var("_top") in (0, None):
            if self.run.waive:
                self.log(Noted(f"The GM waives this: {reason}"))
                return False
            # Once dice are down, to refuse would be to hand out a second try.
            if self.run.root == self.draft.seq and not any(isinstance(e, Rolled | Thrown) for e in self.entries):
                raise Unmet(reason)
        self.log(Noted(f"{self.var('_name')} goes no further: {reason}"))
        self.stop()
        return True

    def start(self) -> None:
        """Runs what has been pushed from outside any step, as a strand of its own."""
        if self._pushed:
            self.run.strands.append(Strand(self._pushed[::-1]))
            self._pushed = []

    def drive(self) -> None:
        self.start()
        self.run.strands = [strand for strand in self.run.strands if self._drive(strand, 0)]

    def _drive(self, strand: Strand, depth: int) -> bool:
        """True if the strand still waits."""
        if depth > MAX_BRANCHING:
            raise Refusal(f"Steps for several people at once are nested past the limit of {MAX_BRANCHING}.")
        frames = strand.frames
        while not strand.prompt:
            if strand.branches:
                strand.branches = [branch for branch in strand.branches if self._drive(branch, depth + 1)]
                if strand.branches:
                    return True
            if not frames:
                return False
            if step := self.enter(strand):
                self.perform(RUNNERS[type(step)])
            else:
                frames.pop()
        return True

    def enter(self, strand: Strand) -> Step | None:
        """Stands at the strand's next step."""
        frame = self.frame = strand.frames[-1]
        if frame.edition != self.game.edition:
            self.game = self.shelf[frame.edition]
        block = self.game.blocks.get(frame.block) or self.game.reach(frame.block).blocks[frame.block]
        self.strand, self.scope = strand, self.scopes[frame.scope]
        if frame.at >= len(block.steps):
            return None
        self.step = block.steps[frame.at]
        return self.step

    def perform(self, act: Callable[[Play, Any], None]) -> None:
        frame, logged = self.frame, len(self.entries)
        at, stage = frame.at, frame.stage
        frame.at += 1
        self._throws = 0
        self.work()
        try:
            act(self, self.step)
        except DiceAwaited:
            # Dice are thrown before a step changes anything, so it can simply run again.
            del self.entries[logged:]
            frame.at, frame.stage = at, frame.stage or stage
            self.strand.prompt = self.draft.mint("prompt")
            return
        except Absent:
            pass
        except Gone:
            self.log(Noted("A step was skipped, because what it was about is gone."))
        if frame.at > at:
            frame.stage = ""
        if self._throws:
            key = self._tape_key()
            self.run.thrown[key] = self.run.thrown.get(key, 0) + 1
        if self._pushed:
            self.strand.frames += self._pushed[::-1]
            self._pushed = []

    def answerer(self, by: Expr | None) -> str:
        who: str | None = by.run(self) if by else self.var("you")
        return who if who and self.draft.peek(who) else GM

    def ask(self, prompt: Prompt) -> None:
        """Puts the running step's prompt, unless the manner of play answers it."""
        manner, reply = self.manner, None
        if self.pick and prompt.kind == "choose" and prompt.who == (self.run.actor or GM):
            reply, self.pick = Reply(picks=[self.pick]), ""
        elif manner.ahead:
            reply = prompt.first_answer()
        elif manner.flowing and prompt.offer:
            prompt.about = self.var("you")
            self.offers.append((prompt, self.point(), self.checkpoint()))
            reply = Reply()
        elif manner.flowing and not prompt.words:
            reply = prompt.only_answer()
        if reply is None:
            self.frame.at -= 1
            self.strand.prompt = self.draft.mint("prompt")
        else:
            ASKERS[type(self.step)].settle(self, self.step, prompt, prompt.accept(reply))

    def point(self) -> Point:
        # The log can be cut here, so no later change may join an earlier one's line.
        self.counting = None
        return Point(self.run.root, self.draft.seq, len(self.draft.changes), len(self.entries))

    def checkpoint(self) -> str:
        """The move as it would be if it waited at this step."""
        self.frame.at -= 1
        self.strand.prompt = HERE
        saved = self.run.save()
        self.work(len(saved) // 200)
        self.frame.at += 1
        self.strand.prompt = ""
        return saved

    def _tape_key(self) -> str:
        return f"{self.step.address} {self.var('you')}"

    def _die_key(self, throw: int) -> str:
        return f"{self._tape_key()} {self.run.thrown.get(self._tape_key(), 0)} {throw}"

    def kept_dice(self, dice: Dice) -> Throw:
        """The faces that the running step's next throw would keep from before the move was amended."""
        old = self.run.tape.get(self._die_key(self._throws + 1), Throw([], False))
        return Throw(_still_fitting(old.faces, dice.sides), old.typed)

    def roll_dice(self, dice: Dice, who: str, label: str, typed: list[int] | None = None) -> tuple[Roll, bool]:
        """The roll, and whether it was made with real dice. Every die of every move comes through here."""
        manner, run = self.manner, self.run
        for pool in dice.pools:
            self.steps += pool.size // 10
        # Only a roll that may be amended or awaited goes on the tape.
        if not (manner.flowing or manner.real_dice or typed or run.tape):
            return dice.roll(self.dice), False
        self._throws += 1
        key = self._die_key(self._throws)
        # With no face given, kept or to be asked for, all are rolled at once.
        if not (typed or key in run.tape or who in manner.real_dice):
            roll = dice.roll(self.dice)
            self.tape[key] = Throw(roll.faces, False)
            return roll, False
        sides = dice.sides
        if typed:
            check_faces(typed, sides)
        old = Throw(typed, True) if typed else run.tape.get(key, Throw([], False))
        faces = _still_fitting(old.faces, sides)
        missing = sides[len(faces) :]
        if missing and who in manner.real_dice and not manner.ahead:
            run.tape[key] = Throw(faces, old.typed)
            self.strand.dice = (key, who, label, missing)
            raise DiceAwaited
        faces = faces + [face for size in missing for face in self.dice.faces(1, size)]
        self.tape[key] = Throw(max(faces, old.faces, key=len) if not missing else faces, old.typed)
        return dice.roll(FixedDice(faces)), old.typed

    def throw(self, dice: Dice, label: str) -> int:
        roll, typed = self.roll_dice(dice, self.var("you") or GM, sentence(label))
        if roll.faces:
            self.log(Thrown(sentence(label), dice.text, roll.faces, roll.dropped, roll.total, typed))
        return roll.total


def _still_fitting(faces: list[int], sides: list[int]) -> list[int]:
    return faces[: len(sides)] if all(map(int.__le__, faces, sides)) else []


def fit(faces: list[int], sides: list[int]) -> bool:
    return len(faces) == len(sides) and all(1 <= face <= size for face, size in zip(faces, sides, strict=True))


def check_faces(faces: list[int], sides: list[int]) -> None:
    if len(faces) != len(sides):
        raise Refusal(f"This roll takes {len(sides)} {'die' if len(sides) == 1 else 'dice'}, not {len(faces)}.")
    for face, size in zip(faces, sides, strict=True):
        if not 1 <= face <= size:
            raise Refusal(f"A d{size} shows 1 to {size}, not {face}.")
