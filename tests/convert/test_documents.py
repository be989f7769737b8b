"""Each kind of file gives the same moves, and each bad file says what is wrong with it."""

from dataclasses import replace

import pytest
from convert.writers import docx, html, markdown, pdf, pdf_of, zipped

from tenplus.convert.documents import MAX_CHARACTERS, read_document
from tenplus.convert.prose import read_prose
from tenplus.errors import TenplusError

RULES = [
    ("h1", "River Moves"),
    ("h2", "Shoot the Weir"),
    ("p", "When you steer over the drop with all the luggage aboard, roll+Keel. On a 10+, pick 2. On a 7-9, pick 1:"),
    ("li", "The oars stay dry"),
    ("li", "The cargo stays aboard, and so does whoever was asleep on top of it when you went over"),
    ("p", "On a miss, you swim."),
    ("h2", "Pay the Toll"),
    ("p", "When you haggle at a lock, roll+Purse. On a 10+, it is free. On a 7-9, the keeper tells the next lock."),
]


def moves(name, data):
    return [replace(move, file="", original="") for move in read_prose([read_document(name, data)]).moves]


def texts(name, text):
    return [block.text for block in read_document(name, text.encode()).blocks]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("rules.html", html(RULES)),
        ("RULES.DOCX", docx(RULES)),
        ("rules.pdf", pdf(RULES)),
        ("short pages.pdf", pdf(RULES, lines_on_page=3)),
        ("from a browser.pdf", pdf(RULES, drawn_bullets=True)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_format_gives_the_same_moves(name, data):
    expected = moves("rules.md", markdown(RULES))
    assert [(move.name, sum(map(len, move.lists))) for move in expected] == [("Shoot the Weir", 2), ("Pay the Toll", 0)]
    assert moves(name, data) == expected


def test_a_pdf_reports_each_page():
    told = []
    read_document("rules.pdf", pdf(RULES, lines_on_page=4), lambda done, total: told.append((done, total)))
    assert told == [(1, 3), (2, 3), (3, 3)]


def test_a_range_split_between_two_lines_of_a_pdf_stays_a_range():
    lines = ["When you row, roll+Keel. On a 10+, you fly. On a 7-", "9, you drift."]
    page = "".join(f"BT /F 10 Tf 40 {500 - 12 * at} Td ({line}) Tj ET\n" for at, line in enumerate(lines))
    (move,) = moves("Row.pdf", pdf_of([page.encode()]))
    assert [str(outcome.range) for outcome in move.outcomes] == ["10+", "7-9"]


def test_only_words_survive_of_markup():
    text = "Row <b onclick='x()'>hard</b>, [[Ida|skipper]]<script>x()</script>, to [the lock](locks.html) <your name>"
    assert texts("rules.md", text) == ["Row hard, skipper, to the lock <your name>"]


def test_latex_is_read_as_it_would_print():
    text = "\\section{Row} % unsure\nRoll~$+$\\stat{Keel}: \\textbf{7--9 \\emph{or} less} is 50\\% slower."
    assert texts("rules.tex", text) == ["Row", "Roll +Keel: 7-9 or less is 50% slower."]


def test_front_matter_gives_a_title_and_keeps_its_sentences():
    document = read_document("x.md", b"---\ntitle: Row\nlayout: page\ntrigger: you take up the oars\n---\nRoll+Keel.")
    assert document.title == "Row"
    assert [block.text for block in document.blocks] == ["trigger: you take up the oars", "Roll+Keel."]


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("scan.pdf", lambda: pdf_of([b"0 0 420 600 re f"]), "only pictures of pages"),
        ("cut.pdf", lambda: b"%PDF-1.4\n1 0 obj", "is damaged"),
        ("long.pdf", lambda: pdf_of([b""] * 1501), "the limit is 1,500 pages"),
        ("packed.pdf", lambda: pdf_of([b" " * 51_000_000]), "bytes when unpacked"),
        ("cut.docx", lambda: docx(RULES)[:200], "is damaged"),
        ("other.docx", lambda: zipped({"notes.xml": "<a/>"}), "is not a Word file"),
        ("old.docx", lambda: b"\xd0\xcf\x11\xe0" + bytes(20), "Word's old format"),
        ("packed.docx", lambda: zipped({"word/document.xml": " " * 26_000_000}), "bytes when unpacked"),
        ("latin.txt", lambda: "Row\nmêlée".encode("latin-1"), r"is not UTF-8 text \(see line 2\)"),
        ("wide.txt", lambda: "Row".encode("utf-16-le"), "is not UTF-8 text"),
        ("long.txt", lambda: b"a" * (MAX_CHARACTERS + 1), "the limit is 4,000,000 characters"),
        ("tall.txt", lambda: b"a\n" * 200_000, "the limit is 150,000 lines"),
        ("deep.html", lambda: b"<div>" * 1000, "nested more than 200 levels"),
        ("deep.md", lambda: b"> " * 1000, "nested more than 30 levels"),
        ("rules.odt", lambda: b"", "not a kind of file that can be read"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(name, make, cause):
    with pytest.raises(TenplusError, match=f"^{name} .*{cause}"):
        read_document(name, make())
