from io import BytesIO
from zipfile import ZipFile

import pytest

from guide.authoring.texts.extract import STRUCK
from guide.authoring.texts.word.body import read_word_file

USUAL = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STRICT = "http://purl.oclc.org/ooxml/wordprocessingml/main"
LINKS = {
    USUAL: "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
    STRICT: "http://purl.oclc.org/ooxml/officeDocument/relationships",
}
DELETED_MARK = "<w:rPr><w:del/></w:rPr>"


def tag(name, inside="", **attributes):
    written = "".join(f' w:{key}="{value}"' for key, value in attributes.items())
    return f"<w:{name}{written}>{inside}</w:{name}>"


def settings(**values):
    return "".join(tag(name, val=value) for name, value in values.items())


def words(text, **looks):
    return tag("r", tag("rPr", settings(**looks)) + tag("t", text))


def paragraph(inside, properties=""):
    return tag("p", tag("pPr", properties) + (inside if inside.startswith("<") else words(inside)))


def in_list(depth=0, use=1):
    return tag("numPr", settings(ilvl=depth, numId=use))


def level(depth, form, pattern, **more):
    return tag("lvl", settings(**{"start": 1, "numFmt": form, "lvlText": pattern} | more), ilvl=depth)


def style(name, inside="", **more):
    return tag("style", settings(**more) + inside, styleId=name)


def lists(*levels, second=""):
    use = settings(abstractNumId=0)
    definition = tag("abstractNum", "".join(levels), abstractNumId=0)
    return definition + tag("num", use, numId=1) + tag("num", use + second, numId=2)


OUTLINE = (level(0, "upperRoman", "%1."), level(1, "lowerLetter", "(%2)"))


def read(*body, styles="", numbering=None, namespace=USUAL):
    def links(**targets):
        kinds = LINKS[namespace]
        each = (f'<Relationship Type="{kinds}/{kind}" Target="{path}"/>' for kind, path in targets.items())
        return f"<Relationships>{''.join(each)}</Relationships>"

    parts = {
        "document": tag("body", "".join(body)),
        "styles": styles,
        "numbering": numbering or lists(*OUTLINE),
    }
    content = BytesIO()
    with ZipFile(content, "w") as archive:
        archive.writestr("_rels/.rels", links(officeDocument="word/document.xml"))
        archive.writestr(
            "word/_rels/document.xml.rels", links(styles="styles.xml", numbering="numbering.xml")
        )
        for name, inside in parts.items():
            archive.writestr(f"word/{name}.xml", f'<w:{name} xmlns:w="{namespace}">{inside}</w:{name}>')
    return read_word_file(content.getvalue())


def labels(*places, **parts):
    text = read(*(paragraph("x", in_list(*place)) for place in places), **parts).text
    return [line.removesuffix("x").strip() for line in text.split("\n")]


STYLES = (
    style("Old", tag("rPr", "<w:strike/>"))
    + style("Older", basedOn="Old")
    + style("Twice", tag("rPr", "<w:dstrike/>"))
    + style("Circle", basedOn="Circle")
)


@pytest.mark.parametrize(
    "gone",
    [
        words("ten ", dstrike=1),
        words("ten ", vanish="true"),
        words("ten ", rStyle="Older"),
        words("ten ", rStyle="Twice"),
        tag("del", tag("smartTag", words("ten "))),
        tag("moveFrom", words("ten ")),
    ],
)
def test_struck_deleted_and_hidden_words_are_left_out(gone):
    found = read(paragraph(words("In ") + gone + words("six days", rStyle="Circle")), styles=STYLES)
    assert found == ("In six days", (STRUCK,))


def test_styles_toggle_a_strike_and_direct_formatting_settles_it():
    runs = words("a") + words("b", rStyle="Old") + words("c", strike=0) + words("d", rStyle="Twice")
    assert read(paragraph(runs, settings(pStyle="Older")), styles=STYLES).text == "bc"


def test_deleted_rows_and_rows_in_a_struck_style_are_left_out():
    def row(text, properties=""):
        return tag("tr", tag("trPr", properties) + tag("sdt", tag("tc", paragraph(text))))

    kept = tag("tbl", row("a") + row("b", "<w:del/>") + row("c"))
    struck = tag("tbl", tag("tblPr", settings(tblStyle="Old")) + row("d"))
    assert read(kept, struck, styles=STYLES).text == "a\nc"


def test_a_deleted_paragraph_takes_no_number_and_a_deleted_mark_joins_two():
    body = (
        paragraph("Oil.", in_list()),
        paragraph(tag("del", words("Dye.")), in_list() + DELETED_MARK),
        paragraph("Salt ", in_list() + DELETED_MARK),
        paragraph("and soap.", in_list()),
    )
    assert read(*body).text == "I. Oil.\nII. Salt and soap."


def test_a_style_inherits_its_numbering_and_a_level_claims_its_style():
    numbered = tag("pPr", tag("numPr", settings(numId=1)))
    styles = style("Top", numbered) + style("Like", basedOn="Top") + style("Sub", basedOn="Top")
    numbering = lists(OUTLINE[0], level(1, "lowerLetter", "(%2)", pStyle="Sub"))
    body = [paragraph("x", settings(pStyle=name)) for name in ("Top", "Like", "Sub")]
    body += [paragraph("x", settings(pStyle="Top") + in_list(use=0))]
    assert read(*body, styles=styles, numbering=numbering).text == "I. x\nII. x\n(a) x\nx"


@pytest.mark.parametrize(
    ("second", "shown"),
    [
        (level(1, "lowerLetter", "%1.%2"), ["I.", "I.a", "II.", "II.a"]),
        (level(1, "lowerLetter", "%1.%2", isLgl=1), ["I.", "1.1", "II.", "2.1"]),
        (level(1, "decimalZero", "%1.%2", isLgl=1), ["I.", "1.01", "II.", "2.01"]),
        (level(1, "decimal", "(%2)", lvlRestart=0), ["I.", "(1)", "II.", "(2)"]),
        (level(1, "lowerLetter", "%2)", start=28), ["I.", "bb)", "II.", "bb)"]),
        (level(1, "ordinalText", "%2"), ["I.", "", "II.", ""]),
        (level(1, "bullet", "o"), ["I.", "", "II.", ""]),
    ],
)
def test_a_level_is_counted_and_written_as_it_says(second, shown):
    assert labels([0], [1], [0], [1], numbering=lists(second, OUTLINE[0])) == shown


def test_a_list_may_go_on_start_again_or_look_different():
    def second(inside):
        numbering = lists(*OUTLINE, second=tag("lvlOverride", inside, ilvl=0))
        return labels([0, 1], [0, 2], [0, 2], numbering=numbering)

    assert second("") == ["I.", "II.", "III."]
    assert second(settings(startOverride=5)) == ["I.", "V.", "VI."]
    assert second(level(0, "upperLetter", "%1)")) == ["I.", "B)", "C)"]


def test_a_list_may_take_its_definition_from_a_numbering_style():
    linked = tag("abstractNum", settings(numStyleLink="Code"), abstractNumId=7)
    numbering = lists(*OUTLINE) + linked + tag("num", settings(abstractNumId=7), numId=3)
    styles = style("Code", tag("pPr", tag("numPr", settings(numId=1))))
    assert labels([0, 1], [0, 3], numbering=numbering, styles=styles) == ["I.", "II."]


def test_a_text_box_is_read_once_and_after_its_paragraph():
    box = tag("drawing", tag("txbxContent", paragraph("Note.")))
    either = f"<AlternateContent><Choice>{box}</Choice><Fallback>{box}</Fallback></AlternateContent>"
    assert read(paragraph(words("In six ") + tag("r", either) + words("days."))).text == "In six days.\nNote."


def test_a_strict_file_reads_like_any_other():
    assert read(paragraph("Oil.", in_list()), namespace=STRICT) == ("I. Oil.", ())


def test_footnotes_are_said_to_be_unread():
    assert "footnotes" in read(paragraph(words("Oil.") + tag("r", "<w:footnoteReference/>"))).cautions[0]
