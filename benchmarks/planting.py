"""Games of the bot with known mistakes planted in them, for measuring and testing the review."""

import random
from fractions import Fraction

from blockgame.bot.choice import Choice, all_choices
from blockgame.bot.color_judge import ColorJudge
from blockgame.bot.paced import BOT_HANDLING, PacedPlayer
from blockgame.bot.strengths import STRENGTHS
from blockgame.engine.game import Game
from blockgame.engine.rules.rules import Rules
from blockgame.play.bot_session import BotSession
from blockgame.play.review.mistakes import Effect, covered_cells
from blockgame.storage.replay import Replay

_PACE = Fraction(2)
_FIRST = 5
_WORSE_IN_COLORS = 30


def bot_game(rules: Rules, strength: int, seed: int, pieces: int = 100, mistakes: int = 0) -> tuple[Replay, list[int]]:
    """A game played through key presses, and the numbers of the pieces that were mistakes. They are evenly spread."""
    roll = random.Random(seed)
    planted: list[int] = []

    def choose(game: Game) -> Choice | None:
        choice = STRENGTHS[strength].chooser(game)
        is_due = game.placed >= _FIRST + len(planted) * pieces // (mistakes + 1)
        if choice and is_due and len(planted) < mistakes and (wrong := _wrong_choices(game, choice)):
            planted.append(game.placed + 1)
            return roll.choice(wrong)
        return choice

    game = Game(rules, seed, handling=BOT_HANDLING)
    session = BotSession(game, pieces, lambda player: PacedPlayer(game, _PACE, choose, player.send))
    while not session.finished:
        session.tick()
    return session.replay(), planted


def _wrong_choices(game: Game, right: Choice) -> list[Choice]:
    """With rows, the placements that leave a needless hole. With colours, the one that the bot likes least."""
    effects = [(choice, Effect.of(game, choice)) for choice in all_choices(game) if not choice.holds]
    alive = [(choice, effect) for choice, effect in effects if not effect.is_lost]
    if not game.rules.match:
        holes = max(len(Effect.of(game, right).covered), len(covered_cells(game.board)))
        return [choice for choice, effect in alive if len(effect.covered) > holes]
    judge = ColorJudge(game)

    def worth(choice: Choice) -> float:
        _, earned, promise = judge.after_choice(judge.start, choice)
        return earned + promise

    worst = min((choice for choice, _ in alive), key=worth, default=right)
    return [worst] if worth(right) - worth(worst) >= _WORSE_IN_COLORS else []
