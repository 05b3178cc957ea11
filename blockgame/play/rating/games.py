"""What a rating's worker processes do: play one game of one variant, or look for pieces that cannot be played."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import NamedTuple

from ...authoring.warnings.drift import looks
from ...bot.player import play_piece
from ...bot.trial import Trial, time_changes_board
from ...engine.game import Game
from ...engine.movement.active import ActivePiece
from ...engine.movement.placements import Search
from ...engine.rules.declare import Named
from ...engine.rules.piece import Piece
from ...engine.rules.rules import Rules
from ...engine.rules.tables import GoalRules
from ...engine.steps import attack
from ...engine.steps.opening import Setup
from ..bot_session import BotSession
from ..versus.lineup import Bot
from .variants import GOAL, OWN, REFERENCES, Recipe, Variant

_SLOWNESS = 2000
"""After n pieces, n² / `_SLOWNESS` rows of garbage have come: 5 after 100 pieces, and 45 after 300."""
_CELLS_FOR_A_ROW = 12
"""Where garbage falls as single cells, this many come in place of each row."""
_MOST_PIECES = 2000
_MOST_FRAMES = 500_000
"""These two limits stop a game whose rules let nothing end it."""
MOST_PIECES_FOR_A_GOAL = 1000


@dataclass(frozen=True)
class Outcome:
    """How one game went. Only a game of `OWN` has the figures for each piece, and only one of `GOAL` can be won."""

    pieces: int
    has_cleared: bool = False
    """False if it surely cleared nothing but the rating's own garbage."""
    placed: dict[str, int] = field(default_factory=dict)
    holes: dict[str, int] = field(default_factory=dict)
    waits: dict[str, int] = field(default_factory=dict)
    """For each piece, the most pieces in a row that were dealt without it."""
    won: bool = False
    seconds: float = 0
    counters: dict[str, float] = field(default_factory=dict)
    never_fired: tuple[str, ...] = ()


class Survey(NamedTuple):
    """What is known of a ruleset without playing it."""

    cannot_spawn: list[str]
    cannot_rotate: list[str]
    same_as: str | None
    """The one of `REFERENCES` that the set is, if any."""


_recipe: Recipe


def prepare(recipe: Recipe) -> None:
    """Give this process the ruleset that all its tasks are about."""
    global _recipe
    _recipe = recipe
    _rules_of.cache_clear()
    _endless.cache_clear()


def play(variant: Variant, seed: int) -> Outcome | None:
    """Play one game. None if the variant cannot be played."""
    rules = _rules_of(variant)
    if rules is None:
        return None
    if variant == GOAL:
        return _play_for_goal(Trial(rules, seed))
    trial = Trial(_endless(variant), seed)
    game = trial.game
    if variant != OWN:
        game.listener = None  # only its length is needed, and counting holes takes time
        _play_under_pressure(game)
        return Outcome(game.placed)
    _play_under_pressure(game)
    has_own_garbage = rules.garbage_rows or rules.starting_garbage_rows
    may_clear_by_edits = any(trigger.edits for trigger in rules.triggers.values())
    has_cleared = may_clear_by_edits or game.lines > (0 if has_own_garbage else game.progress.garbage)
    waits = _waits(rules, trial.dealt)
    return replace(_logic_of(trial), has_cleared=has_cleared, placed=trial.placed, holes=trial.holes, waits=waits)


def survey() -> Survey:
    rules = _rules_of(OWN)
    assert rules
    cannot_spawn = []
    cannot_rotate = []
    for piece in rules.pieces:
        game = Game(rules, setup=Setup(piece=piece))
        if game.active is None or not game.active.fits(game.board):
            cannot_spawn.append(piece.name)
        elif rules.rotation.turns and looks(piece) > 1 and _looks_in_play(game, piece) == 1:
            cannot_rotate.append(piece.name)
    same = (name for name in REFERENCES if _rules_of(Variant("reference", name)) == rules)
    return Survey(cannot_spawn, cannot_rotate, next(same, None))


def _looks_in_play(game: Game, piece: Piece) -> int:
    """In how many different orientations a piece can be placed, if gravity leaves it the time."""
    rules = game.current_rules
    entering = ActivePiece.at(piece, *rules.spawn_positions[piece.name])
    search = Search(rules, replace(game.speed, rows=0), game.board, entering)
    return len({placement.shape.appearance for placement in search.placements})


@cache
def _rules_of(variant: Variant) -> Rules | None:
    return _recipe.load(variant)


@cache
def _endless(variant: Variant) -> Rules:
    """The variant's rules without any way to win or a time limit, so that a game's length shows how hard it is."""
    rules = _rules_of(variant)
    assert rules
    triggers = {name: replace(one, end=None) if one.end == "win" else one for name, one in rules.triggers.items()}
    return replace(rules, goal=GoalRules(), top_out=replace(rules.top_out, seconds=None), triggers=Named(triggers))


def _play_under_pressure(game: Game) -> None:
    """Play to the end, with garbage that comes ever faster, in the way that the rules let garbage land."""
    per_row = _CELLS_FOR_A_ROW if game.rules.attack.lands == "above" else 1
    step: Callable[[], None] = partial(play_piece, game, last_frame=_MOST_FRAMES)
    if time_changes_board(game.rules):
        step = BotSession(game, None, Bot(0).in_this_process).tick
    sent = 0
    while not game.over and game.placed < _MOST_PIECES and game.frame < _MOST_FRAMES:
        step()
        due = game.placed**2 * per_row // _SLOWNESS
        if due > sent and not game.over:
            attack.receive(game.state, due - sent, fuse=0)
            game.let_garbage_enter()
            sent = due


def _play_for_goal(trial: Trial) -> Outcome:
    """Play the rules as they are, by key presses at the bot's usual pace, since a goal may depend on time."""
    game = trial.game
    session = BotSession(game, MOST_PIECES_FOR_A_GOAL, Bot(0).in_this_process)
    while not session.finished and game.frame < _MOST_FRAMES:
        session.tick()
    return replace(_logic_of(trial), won=game.won, seconds=float(game.frame / game.rules.timing.fps))


def _logic_of(trial: Trial) -> Outcome:
    counters = {name: float(value) for name, value in trial.game.counters.items() if value is not None}
    return Outcome(trial.game.placed, counters=counters, never_fired=tuple(trial.never_fired))


def _waits(rules: Rules, dealt: list[str]) -> dict[str, int]:
    last = dict.fromkeys(rules.pieces_by_name, -1)
    waits = dict.fromkeys(last, 0)
    for turn, name in enumerate(dealt):
        waits[name] = max(waits[name], turn - last[name] - 1)
        last[name] = turn
    return {name: max(wait, len(dealt) - last[name] - 1) for name, wait in waits.items()}
