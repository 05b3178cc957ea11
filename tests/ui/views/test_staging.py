"""How a match is staged: its card, countdown, teams, race positions and results, and the bots' pace."""

from fractions import Fraction

import pytest

from blockgame.engine.seat import Seat
from blockgame.engine.stream import Forfeit
from blockgame.play.versus.lineup import Bot, Lineup, Person
from blockgame.play.versus.round_stats import MatchWithStats
from blockgame.storage.replay import Replay
from tests.helpers import bundled


def texts_of(canvas):
    return [label.text for label in canvas.texts]


def start(app, stack, *others, wins=1):
    rules = bundled(stack)
    view = app.open("match", Lineup((Person(), *others), rules, rules, wins), seed=1)
    app.frame()
    return view


def show_results(app, stack, losers, own=0, teams=None):
    """The results of a round that the `losers` give up one after another."""
    teams = teams or [None] * (len(losers) + 1)
    match = MatchWithStats([Seat(bundled(stack), name=f"P{n}", team=team) for n, team in enumerate(teams)], 1, 1)
    for seat in losers:
        match.tick()
        match.round.players[seat].apply(Forfeit(match.round.frame))
    match.tick()
    app.open("match_results", match, [own], Replay.of_match(match), app.home)
    app.wait(1)
    return texts_of(app.view.canvas)


def test_the_card_comes_before_the_countdown_and_a_rematch_has_none(app):
    view = start(app, "modern duel", Bot(3), wins=2)
    assert {"You", "Ginger", "Skilled", "VS"} <= set(texts_of(view.card_canvas))
    assert not view.countdown_canvas.texts
    app.wait_for(lambda: not view.session.countdown.is_leading_in)
    assert texts_of(view.countdown_canvas) == ["3", "3"]
    assert view.round.frame == 0
    view.rematch()
    app.frame()
    assert not app.view.card_canvas.texts


@pytest.mark.parametrize(("drops", "is_in_the_well"), [(0, True), (7, False)])
def test_the_countdown_leaves_the_well_for_a_high_stack(app, drops, is_in_the_well):
    view = start(app, "modern duel", Person())
    app.wait(3.4)
    app.tap(*["W"] * drops)
    view.session.countdown.restart()
    app.frame(0)
    well = view.well_of(0)
    x = view.countdown_canvas.texts[0].position[0] / app.window.metrics.scale
    assert (well.x < x < well.right) == is_in_the_well


def test_a_pip_is_filled_for_a_round_that_is_won(app):
    from blockgame.ui.drawing import style

    def gold_at(seat):
        return style.GOLD in {color for _, color in app.picture(view.layout.names[seat]).getcolors(1 << 20)}

    view = start(app, "modern duel", Person(), wins=2)
    app.wait(3.4)
    assert not gold_at(0)
    app.tap(*["UP"] * 25)
    app.wait(2.2)
    assert (gold_at(0), gold_at(1)) == (True, False)


@pytest.mark.parametrize("size", [(800, 600), (520, 900)])
@pytest.mark.parametrize("teams", [(0, 1, 0, 1), (1, 0, 0, 0, 0), (0, 0, 1), (0, 1) * 30])
def test_teammates_sit_on_the_left_and_rivals_on_the_right(window, size, teams):
    from blockgame.ui.drawing.geometry import Box
    from blockgame.ui.views.versus.layout import lay_out

    screen = Box(0, 0, *size)
    layout = lay_out(screen, teams, 0, 0.6)
    assert len(layout.others) == len(teams) - 1
    for seat, box in layout.others.items():
        assert (box.center_x < screen.center_x) == (teams[seat] == teams[0])
        assert box.y >= layout.banners[teams[seat]].bottom


def test_teams_differ_in_shape(window):
    from blockgame.ui.drawing.canvas import Canvas
    from blockgame.ui.drawing.geometry import Box
    from blockgame.ui.views.versus.teams import paint_team_mark

    shapes = set()
    canvas = Canvas()
    canvas.sprite = lambda texture, *_: shapes.add(texture.image.tobytes())
    for team in range(5):
        paint_team_mark(canvas, Box(0, 0, 14, 14), team)
    assert len(shapes) == 5


def test_a_race_shows_the_live_position(app):
    view = start(app, "modern race", Bot(1), Bot(1), Bot(1))
    app.wait_for(lambda: view.round.frame)
    for seat, lines in enumerate((5, 9, 2, 7)):
        view.round.games[seat].progress.lines = lines
    app.wait(0.3)
    assert {"#3 of 4", "#1 Sprout", "#4 Acorn"} <= set(texts_of(view.canvas))
    view.round.players[1].apply(Forfeit(view.round.games[1].frame))
    app.wait(0.3)
    assert {"#2 of 4", "#4 Sprout"} <= set(texts_of(view.canvas))


@pytest.mark.parametrize(
    ("stack", "losers", "teams", "verdict"),
    [
        ("modern duel", [1], None, "Victory"),
        ("modern duel", [0], None, "Defeat"),
        ("modern teams", [0], [1, 0], "Defeat"),
        ("modern teams", [0, 3], [1, 1, 1, 0], "Victory"),
        ("modern teams", [0], [1, 0, 0, 0], "Defeat"),
        ("modern royale", [3, 0, 1], None, "#3 of 4"),
    ],
)
def test_the_results_lead_with_the_players_own_result(app, stack, losers, teams, verdict):
    assert verdict in show_results(app, stack, losers, teams=teams)


def test_a_guest_in_team_one_keeps_the_left_of_a_duels_results(app):
    show_results(app, "modern teams", [0], own=1, teams=[1, 0])
    across = {label.text: label.position[0] for label in app.view.canvas.texts}
    assert across["P1"] < across["P0"]


@pytest.mark.parametrize(
    ("stack", "columns"),
    [("modern royale", {"KO", "APM"}), ("modern race", {"Lines"}), ("modern attack.total=0", {"Score"})],
)
def test_the_table_has_the_columns_of_the_mode(app, stack, columns):
    assert set(show_results(app, stack, [0, 1])) & {"Wins", "KO", "APM", "Lines", "Score"} == columns


def test_the_table_scrolls_through_every_seat_and_keeps_the_player_in_sight(app):
    show_results(app, "modern royale", range(39), own=20)
    seen = set()
    for _ in range(20):
        shown = texts_of(app.view.canvas)
        assert "P20" in shown
        seen |= set(shown)
        app.tap("RIGHT")
    assert {f"P{seat}" for seat in range(40)} <= seen


def test_the_versus_page_sets_the_bots_pace_and_keeps_it(app):
    app.open("lobby")
    app.tap(*["DOWN"] * 4)
    assert "0.9 PPS (usual)" in app.texts()
    app.tap("RIGHT", "LEFT")
    assert app.window.settings.versus.pace_tenths == 0
    app.tap("RIGHT", "RIGHT")
    app.window.read_home()
    assert app.window.settings.versus.pace_tenths == 12
    app.click_text("Start")
    assert app.view._lineup.entrants[1] == Bot(2, Fraction(6, 5))


def test_the_versus_page_offers_only_even_teams(app):
    app.window.change_settings("versus", mode="teams", seats=16)
    app.open("lobby")
    app.tap("DOWN", "DOWN", "RIGHT", "RIGHT")
    assert app.window.settings.versus.seats == 50


def test_a_race_has_no_positions_at_its_start_and_its_first_finisher_gets_gold_at_once(app):
    from blockgame.ui.drawing import style
    from tests.ui.test_feedback import BARS, ROW, drop_bar, lay

    view = start(app, f"modern race goal.lines=1 {BARS}", Bot(1), Bot(1))
    assert not any("#" in text for text in texts_of(view.canvas))
    app.wait_for(lambda: view.round.frame)
    lay(view.game, [ROW])
    drop_bar(view.game)
    app.wait(1)
    assert not view.round.over
    commonest = sorted(app.picture(view.well_of(0)).getcolors(1 << 20), reverse=True)[:2]
    assert style.GOLD in [color for _, color in commonest]


def test_a_targets_frame_leaves_the_top_of_its_well_open(app):
    from blockgame.ui.views.versus.hud import TARGET_COLOR

    def is_marked(box):
        return TARGET_COLOR in {color for _, color in app.picture(box).getcolors(1 << 20)}

    view = start(app, "modern teams", Bot(1), Bot(1), Bot(1))
    app.wait_for(lambda: view.round.frame)
    well = view.well_of(view.round.targets.of[0][0])
    assert is_marked(well.inset(-3))
    assert not is_marked(well.inset(1, -3).above(6))


def test_a_beaten_team_is_marked_in_words_and_not_by_its_place(app):
    view = start(app, "modern teams", Bot(1), Bot(1), Bot(1))
    app.wait_for(lambda: view.round.frame)
    for seat in (1, 3):
        view.round.players[seat].apply(Forfeit(view.round.games[seat].frame))
    app.wait(0.3)
    texts = texts_of(view.canvas)
    assert (texts.count("K.O."), texts.count("Win")) == (2, 2)
