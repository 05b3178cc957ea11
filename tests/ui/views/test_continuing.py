import pytest

from blockgame.play.verify import rerun
from blockgame.storage.journal import line_of, read_line
from blockgame.storage.replay_file import load_replay
from tests.helpers import left_edge, tick, write

OPENING = ("LEFT", "LEFT", "SPACE", "C", "X", "RIGHT", "SPACE", "Z", "SPACE")


def saved(home):
    return sorted((home / "saved").glob("*.jsonl"))


def take_up(app):
    app.home()
    app.frame()
    app.click_text("Continue")
    return app.view


def leave_by_the_pause(app):
    app.tap("ESCAPE", "UP", "ENTER")


def close_the_window(app):
    app.close_views()


@pytest.mark.parametrize("leave", [leave_by_the_pause, close_the_window])
def test_a_game_that_is_left_goes_on_where_it_stood(app, leave):
    before = app.play("modern", "zen")
    app.tap(*OPENING, "LEFT")
    leave(app)
    stood = before.game.to_data()
    assert take_up(app).game.to_data() == stood


@pytest.mark.parametrize("half_written", [b"", b'{"inputs":"3+le'])
def test_a_killed_process_leaves_the_game_at_its_last_piece(app, home, half_written):
    board = app.play("modern").game
    app.tap(*OPENING)
    (path,) = saved(home)
    left_behind = path.read_bytes() + half_written
    app.menu()
    path.write_bytes(left_behind)
    game = take_up(app).game
    assert game.placed == 3
    assert game.board.rows == board.board.rows


def test_a_continued_game_gives_one_whole_replay_and_a_marked_record(app, home):
    app.play("modern")
    app.tap(*OPENING)
    leave_by_the_pause(app)
    view = take_up(app)
    while not view.game.over:
        app.tap("SPACE")
    app.wait(2)
    (path,) = (home / "replays").iterdir()
    replay = load_replay(path)
    assert rerun(replay) == replay.result
    assert replay.result.pieces == view.game.placed
    assert app.view.outcome.record.flags == ("continued", "pause", "seed")
    assert saved(home) == []


def test_it_goes_on_though_its_file_was_changed_and_then_deleted(app):
    path = write("mine.toml", 'extends = "modern"')
    view = app.play(path)
    app.tap("SPACE")
    write(path, 'extends = "modern"\nqueue.previews = 2')
    app.wait(1)
    app.tap("SPACE")
    leave_by_the_pause(app)
    path.unlink()
    game = take_up(app).game
    assert game.rules.queue.previews == 2
    assert game.board.rows == view.game.board.rows
    assert game.previews == view.game.previews


def test_a_restart_gives_the_game_up_and_an_untouched_one_is_not_kept(app, home):
    app.play("modern")
    app.tap("SPACE", "R")
    leave_by_the_pause(app)
    assert saved(home) == []


def rewritten(text, old, new):
    """With a change, and with checksums that hold for it."""
    return b"".join(line_of(read_line(line, 1, is_checked=False)) for line in text.replace(old, new).splitlines())


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: b"{", "opening is missing"),
        (lambda text: b"\xff\x00\n" + text, "line 1 cannot be read"),
        (lambda text: rewritten(text, b"+hard_drop", b"+jump"), "input 5 cannot be read"),
        (lambda text: rewritten(text, b'"pieces":3', b'"pieces":"3 or so"'), "pieces"),
        (lambda text: text.replace(b"[pieces.T]", b"[pieces.T"), "line 1 cannot be read"),
        (lambda text: text + b" " * 34_000_000, "32 MiB"),
    ],
)
def test_a_damaged_one_is_reported_and_set_aside(app, home, spoil, cause):
    app.play("modern")
    app.tap(*OPENING)
    leave_by_the_pause(app)
    (path,) = saved(home)
    damaged = spoil(path.read_bytes())
    path.write_bytes(damaged)
    app.home()
    assert cause in app.window.notice
    assert path.with_suffix(".damaged").read_bytes() == damaged


def test_one_with_a_damaged_last_line_goes_on_from_the_piece_before(app, home):
    app.play("modern")
    app.tap(*OPENING)
    leave_by_the_pause(app)
    (path,) = saved(home)
    path.write_bytes(path.read_bytes().replace(b'"pieces":3', b'"pieces":7'))
    app.home()
    assert "You can go on from piece 2." in app.window.notice
    assert take_up(app).game.placed == 2


def test_one_whose_inputs_lead_elsewhere_is_set_aside(app, home):
    app.play("modern")
    app.tap(*OPENING)
    leave_by_the_pause(app)
    (path,) = saved(home)
    path.write_bytes(rewritten(path.read_bytes(), b'"pieces":3', b'"pieces":4'))
    take_up(app)
    assert "do not lead" in app.window.notice
    assert saved(home) == []


def test_a_newer_one_is_left_as_it_is(app, home):
    app.play("modern")
    app.tap(*OPENING)
    leave_by_the_pause(app)
    (path,) = saved(home)
    path.write_bytes(rewritten(path.read_bytes(), b'game","format":2', b'game","format":3'))
    app.home()
    assert "newer" in app.window.notice
    assert saved(home) == [path]


@pytest.mark.parametrize("keys", [("R",), ("ESCAPE", "ENTER")], ids=["restart", "resume"])
@pytest.mark.parametrize("countdown", [True, False])
def test_a_direction_that_is_already_held_is_charged(app, keys, countdown):
    app.window.change_settings("handling", das_ms=1000, arr_ms=0)
    view = app.play("modern")
    app.window.change_settings("display", countdown=countdown)
    app.press("LEFT")
    app.tap(*keys)
    app.wait(1.6 if countdown else 0)
    assert left_edge(view.game) == 0
    app.tap("SPACE")
    replay = view.session.replay()
    assert rerun(replay) == replay.result


def test_a_save_that_failed_is_made_up_for_by_the_next(app, home):
    write(home / "saved", "a file where the folder should be")
    app.play("modern")
    app.tap("SPACE")
    assert "not saved" in app.window.notice
    (home / "saved").unlink()
    app.tap("SPACE")
    assert take_up(app).game.placed == 2


def test_a_finished_game_whose_replay_cannot_be_saved_is_kept(app, home):
    write(home / "replays", "a file where the folder should be")
    view = app.play("big")
    while not view.game.over:
        app.tap("SPACE")
    app.tap("R")
    assert len(saved(home)) == 1


def test_a_game_that_another_window_took_up_is_saved_anew(app, home):
    app.play("modern")
    app.tap("SPACE")
    saved(home)[0].unlink()
    app.tap("SPACE")
    assert take_up(app).game.placed == 2


def test_a_reload_that_the_board_does_not_fit_keeps_the_game(app, home):
    path = write("mine.toml", 'extends = "modern"')
    app.play(path)
    app.tap(*["RIGHT"] * 5, "SPACE")
    write(path, 'extends = "modern"\nboard.width = 6')
    app.wait(1)
    assert app.view.game.placed == 0
    assert take_up(app).game.board.width == 10


def test_a_continued_daily_game_restarts_as_the_daily_game(app):
    app.open("daily")
    app.tap("ENTER")
    seed = app.view.game.seed
    app.tap("SPACE")
    leave_by_the_pause(app)
    view = take_up(app)
    app.tap("R")
    assert view.game.seed == seed
    assert "daily" in view.session.flags


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'replay","format":', b'replay","format":9'),
        (b'["format = 1', b'["format = 9'),
        (b'["format = 1', b'["later_key = true\\nformat = 1'),
    ],
    ids=["opening", "ruleset", "key"],
)
@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_one_with_a_part_from_a_newer_release_is_left_as_it_is(app, home, old, new, language):
    app.play("modern")
    app.tap("SPACE")
    leave_by_the_pause(app)
    (path,) = saved(home)
    path.write_bytes(rewritten(path.read_bytes(), old, new))
    app.window.change_settings("display", language=language)
    app.home()
    assert str(path) in app.window.notice
    assert saved(home) == [path]


def play_for_long(app):
    view = app.play("modern", "zen")
    app.tap("SPACE")
    tick(view.game, 3600)
    return view


def test_a_tap_does_not_restart_a_long_game(app):
    play_for_long(app)
    leave_by_the_pause(app)
    view = take_up(app)
    app.tap("R")
    app.wait(1)
    assert view.game.placed == 1
    assert app.window.notice == "Hold R to restart."


def test_a_hold_restarts_a_long_game(app, home):
    view = play_for_long(app)
    app.press("R")
    app.wait(1)
    assert view.game.placed == 0
    assert saved(home) == []


def test_the_pause_asks_before_it_restarts_a_long_game(app):
    view = play_for_long(app)
    app.tap("ESCAPE", "R")
    assert app.showing == "Question"
    app.tap("ESCAPE")
    assert view.game.placed == 1


def test_a_game_that_is_given_up_is_not_kept(app, home):
    app.play("modern")
    app.tap("SPACE", "ESCAPE")
    app.click_text("Give up")
    assert app.showing == "CustomView"
    assert saved(home) == []


def start_from_its_card(app, title):
    app.home()
    for letter in title:
        app.send("on_text", letter)
    app.frame()
    app.tap("ENTER", "ENTER")  # the second leaves its options as they are


@pytest.mark.parametrize(
    ("answer", "placed", "files"),
    [("Continue it", 1, 1), ("Throw it away, and start again", 0, 0), ("Keep it, and start another", 0, 1)],
)
def test_starting_a_game_that_is_unfinished_gives_a_choice(app, home, answer, placed, files):
    app.play("marathon", seed=None)
    app.tap("SPACE")
    start_from_its_card(app, "marathon")
    app.click_text(answer)
    assert app.view.game.placed == placed
    assert len(saved(home)) == files


def test_another_unfinished_game_is_no_reason_to_ask(app):
    app.play("ultra", seed=None)
    app.tap("SPACE")
    start_from_its_card(app, "marathon")
    assert app.showing == "PlayView"


def open_the_unfinished(app):
    app.home()
    app.frame()
    app.click_text("More…")
    app.wait(0.2)


def test_the_card_of_an_unfinished_game_shows_its_own_board(app):
    game = app.play("modern").game
    app.tap("LEFT", "SPACE")
    open_the_unfinished(app)
    cursor = app.view.cursor
    assert cursor.sample_for(app.view.cards[0]).game.board.rows == game.board.rows
    assert "1 piece in" in app.texts()


def test_escape_does_not_throw_an_unfinished_game_away(app, home):
    app.play("modern")
    app.tap("SPACE")
    open_the_unfinished(app)
    app.tap("DELETE", "ESCAPE")
    assert len(saved(home)) == 1


def test_a_continued_puzzle_leads_on_to_the_next(app, home):
    puzzle = """
    extends = "modern"
    board.start = "###....###"
    randomizer = { kind = "sequence", order = ["I", "I"], repeat = false }
    goal.lines = 1
    """
    write(home / "rulesets/pack/one.toml", puzzle + "difficulty = 1")
    write(home / "rulesets/pack/two.toml", puzzle + "difficulty = 2")
    app.play("pack/one")
    app.tap("LEFT", "LEFT", "LEFT", "X", "LEFT", "LEFT", "SPACE")
    take_up(app)
    app.tap("SPACE")
    app.wait(2)
    app.click_text("Next puzzle")
    assert app.view.live.names == ("pack/two",)
