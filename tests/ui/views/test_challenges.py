from blockgame import paths

THREE_PIECES = 'name = "Three"\nextends = "modern"\n[board]\nwidth = 7\n[goal]\npieces = 3\n'


def finish(app, home):
    (home / "three.toml").write_text(THREE_PIECES)
    app.play(home / "three.toml", seed=9)
    for _ in range(3):
        app.wait(0.5)
        app.tap("SPACE")
    app.wait(2)
    app.frame()


def paste(app):
    from blockgame.ui.views.play.race import race_challenge

    race_challenge(app.window)


def share(app, how):
    app.click_text("Share")
    app.click_text(how)


def test_a_custom_game_is_raced_in_a_home_that_lacks_its_ruleset(app, tmp_path, monkeypatch):
    finish(app, tmp_path)
    app.window.change_settings("online", name="A[da]")
    share(app, "Copy challenge")
    assert "with your name Ada" in app.window.notice
    (tmp_path / "three.toml").unlink()
    monkeypatch.setenv("BLOCKGAME_HOME", str(tmp_path / "friend"))
    app.window.read_home()
    app.window.change_settings("display", countdown=False)
    paste(app)
    app.frame()
    assert "Ada challenges you: Three." in app.texts()
    app.tap("ENTER")
    race = app.view
    assert race.game.board.width == 7
    assert race.game.previews == race.ghost.game.previews
    app.wait(1.2)
    assert race.ghost.game.placed == 2
    assert race.game.placed == 0
    app.tap("SPACE", "SPACE", "SPACE")
    app.wait(2)
    assert "The ghost wins" in app.texts()
    assert app.window.records.latest_of_each()[0].flags == ("challenge",)


def drop_challenge(app, home, change):
    finish(app, home)
    share(app, "Copy challenge")
    file = home / "friend.challenge"
    file.write_text(change(app.window.get_clipboard_text()), encoding="utf-8-sig")
    app.menu()
    app.send("on_file_drop", 0, 0, [str(file)])


def test_a_dropped_challenge_is_raced(app, tmp_path):
    drop_challenge(app, tmp_path, lambda line: line + "\r\n")
    app.frame()
    assert "A friend challenges you" in app.texts()
    app.tap("ENTER")
    assert app.view.ghost.game.board.width == 7


def test_a_dropped_challenge_that_is_cut_says_so(app, tmp_path):
    drop_challenge(app, tmp_path, lambda line: line[:-9])
    assert "cut short" in app.window.notice


def test_pasting_something_else_says_so(app):
    app.menu()
    app.window.set_clipboard_text("hello")
    paste(app)
    assert "not a challenge" in app.window.notice


def test_show_file_opens_the_replays_folder(app, tmp_path, monkeypatch):
    shown = []
    monkeypatch.setattr("blockgame.desktop.show_folder", shown.append)
    finish(app, tmp_path)
    share(app, "Show the replay file")
    assert shown == [paths.replays()]
    assert next(paths.replays().iterdir()).name in app.window.notice
