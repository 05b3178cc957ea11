"""A hash of every frame of a game."""

import hashlib


def picture(game):
    """All that a player can see of a game."""
    active = game.active
    return (
        list(game.board.masks),
        active and (active.piece.name, active.state, sorted(active.cells)),
        game.held and game.held.name,
        [piece.name for piece in game.previews],
        (game.score, game.lines, game.level, game.placed, game.frame, game.over, game.won),
    )


def hash_of(pictures):
    digest = hashlib.sha256()
    for one in pictures:
        digest.update(repr(one).encode())
    return digest.hexdigest()[:16]


def pictures_of_game(game, inputs):
    """`inputs` are words: a number of frames to run, "+left" for a press, or "-left" for a release."""
    for word in inputs.split():
        if word.isdecimal():
            for _ in range(int(word)):
                game.tick()
                yield picture(game)
            continue
        if word.startswith("+"):
            game.press(word[1:])
        else:
            game.release(word[1:])
        yield picture(game)


def pictures_of_playback(playback):
    while not playback.finished:
        playback.step()
        yield picture(playback.game)
