"""Text and textures at the sizes that strain them."""

import gc


def test_a_glyph_may_be_wider_than_its_fonts_atlas(window):
    from pyglet.image import SolidColorImagePattern

    from blockgame.ui.drawing.text.labels import face_for, font_of

    font = font_of(face_for("a", 21, False))
    font.get_glyphs("a")
    wide = SolidColorImagePattern().create_image(font.texture_width * 2, 20)
    assert font.create_glyph(wide).width == wide.width


def test_a_width_includes_kerning(window, monkeypatch):
    from pyglet.font.base import GlyphPosition

    from blockgame.ui.drawing.text.labels import face_for, font_of, width_of

    face = face_for("AV", 33, False)
    glyphs, _ = font_of(face).get_glyphs("AV")
    kerned = [GlyphPosition(-3, 0, 0, 0), GlyphPosition(0, 0, 0, 0)]  # as Windows gives them; Linux gives none
    monkeypatch.setattr(font_of(face), "get_glyphs", lambda _: (glyphs, kerned))
    assert width_of.__wrapped__(face, "AV") == glyphs[0].advance + glyphs[1].advance - 3


def test_letters_in_play_are_kerned_by_a_font_that_reuses_its_list(window, monkeypatch):
    from pyglet.font.base import GlyphPosition

    from blockgame.ui.drawing.text.labels import face_for, font_of
    from blockgame.ui.drawing.text.letters import spelt
    from blockgame.ui.drawing.textures import forget_sizes

    face = face_for("AV", 34, False)
    plain = spelt(face, "AV")
    forget_sizes()
    get_glyphs = font_of(face).get_glyphs
    positions = []

    def as_on_windows(text):
        positions[:] = [GlyphPosition(-3, 0, 0, 0)] * len(text)
        return get_glyphs(text)[0], positions

    monkeypatch.setattr(font_of(face), "get_glyphs", as_on_windows)
    assert [letter.x for letter in spelt.__wrapped__(face, "AV")] == [plain[0].x, plain[1].x - 3]


def test_resizing_leaves_no_textures_behind_and_spoils_none(app, monkeypatch):
    from arcade import get_image

    def resize(width, height):
        # A real window learns its new size late, and so could be drawn at the last one.
        monkeypatch.setattr(app.window, "get_framebuffer_size", lambda: (width, height))
        app.frame(0)

    def textures():
        gc.collect()
        return len(app.window.ctx.default_atlas.unique_textures)

    size = app.window.get_framebuffer_size()
    app.window.change_settings("display", motion=False)
    app.play("modern")
    resize(*size)
    picture = get_image()
    before = textures()
    for height in range(400, 1000, 40):
        resize(height * 4 // 3, height)
    resize(*size)
    assert textures() < before + 100  # each size makes dozens
    assert get_image() == picture
