"""Cuts the bundled Chinese fonts from Noto Sans CJK. Give it the folder that holds NotoSansCJK-Regular.ttc."""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

from blockgame.ui.drawing.text.chinese import is_in_font

FONTS = Path(__file__).parent / "fonts"
SIMPLIFIED_CHINESE = 2
"""Its place in the collection. The first face has the Japanese letter forms."""
CUTS = {
    "NotoSansCJK-Regular.ttc": ("chinese-regular.otf", "Blockgame Chinese Text"),
    "NotoSansCJK-Bold.ttc": ("chinese-bold.otf", "Blockgame Chinese Heading"),
}
COPYRIGHT, FAMILY, STYLE, UNIQUE_NAME, FULL_NAME, POSTSCRIPT_NAME, LICENCE = 0, 1, 2, 3, 4, 6, 13
REGULAR_WEIGHT = 400
REGULAR_FLAG = 0x40


def cut(source: Path, target: Path, family: str) -> None:
    font = TTFont(source, fontNumber=SIMPLIFIED_CHINESE, recalcTimestamp=False)
    names = [COPYRIGHT, FAMILY, STYLE, UNIQUE_NAME, FULL_NAME, POSTSCRIPT_NAME, LICENCE]
    options = subset.Options(hinting=False, layout_features=[], name_IDs=names, notdef_outline=True)
    options.drop_tables += ["vhea", "vmtx", "VORG", "BASE"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=[code for code in font.getBestCmap() if is_in_font(chr(code))])
    subsetter.subset(font)
    rename(font, family)
    font.save(target)


def rename(font: TTFont, family: str) -> None:
    """Each weight becomes the regular of a family of its own, which no installed font can stand in for."""
    compact = family.replace(" ", "")
    names = {FAMILY: family, STYLE: "Regular", UNIQUE_NAME: compact, FULL_NAME: family, POSTSCRIPT_NAME: compact}
    for record in font["name"].names:
        record.string = names.get(record.nameID, record.string)
    outlines = font["CFF "].cff
    outlines.fontNames = [compact]
    outlines.topDictIndex[0].FamilyName = family
    outlines.topDictIndex[0].FullName = family
    outlines.topDictIndex[0].Weight = "Regular"
    font["OS/2"].usWeightClass = REGULAR_WEIGHT
    font["OS/2"].fsSelection = REGULAR_FLAG
    font["head"].macStyle = 0


if __name__ == "__main__":
    for collection, (file, family_name) in CUTS.items():
        cut(Path(sys.argv[1]) / collection, FONTS / file, family_name)
