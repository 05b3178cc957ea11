"""A hash of every frame of a game."""

import hashlib


def picture(game):
    """All that a player can see of a game."""
    active = game.active
    return (
        list(game.board.masks),
        active and (active.piece.name, active.orientation, sorted(active.cells)),
        game.held and game.held.name,
        [piece.name for piece in game.previews],
        (game.score, game.lines, game.level, game.placed, game.frame, game.over, game.won),
    )


def full_picture(game):
    """The picture, with what the second release added: colours, counters, the stage and pending garbage."""
    state = game.state
    return (
        picture(game),
        game.board.marks(),
        [piece and piece.colors for piece in (game.active and game.active.piece, game.held, *game.previews)],
        [(name, str(value)) for name, value in game.counters.items()],
        (state.stage, state.garbage_queue.pending, state.garbage_queue.made, str(game.ending)),
    )


def hash_of(pictures):
    digest = hashlib.sha256()
    for one in pictures:
        digest.update(repr(one).encode())
    return digest.hexdigest()[:16]


def pictures_of_game(game, inputs, picture=picture):
    """`inputs` are words: a number of frames to run, "+left" for a press, "-left" for a release, "<2" for garbage."""
    for word in inputs.split():
        if word.isdecimal():
            for _ in range(int(word)):
                game.tick()
                yield picture(game)
            continue
        if word.startswith("+"):
            game.press(word[1:])
        elif word.startswith("<"):
            game.receive(int(word[1:]))
        else:
            game.release(word[1:])
        yield picture(game)


def pictures_of_playback(playback, picture=picture):
    while not playback.finished:
        playback.step()
        yield picture(playback.game)


def pictures_of_match(playback, picture=full_picture):
    """Each is taken after a frame has run, and before the entries of the next are applied."""
    pictures = []
    apply_entries = playback.apply_entries

    def look_and_apply():
        pictures.append(([picture(game) for game in playback.round.games], playback.wins))
        apply_entries()

    playback.apply_entries = look_and_apply
    while not playback.finished:
        playback.step()
    return pictures


def picture_with_cells(game):
    """The full picture, with what the third release added: each cell's kind and number."""
    cells = [sorted((x, block.kind, str(block.n)) for x, block in row.items()) for row in game.board.rows]
    return full_picture(game), cells
