import io
import os
import zipfile
from concurrent.futures import ThreadPoolExecutor

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given, settings
from hypothesis import strategies as st
from pdfs import pdf

from longthread.errors import InputError
from longthread.exchange.documents import find_documents, read_document, word
from longthread.exchange.limits import MAX_TEXT_BYTES


@pytest.fixture
def read(tmp_path):
    def read(name, content):
        path = tmp_path / "tést dir" / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        document = read_document(path)
        assert document.title == name
        return [(section.heading, section.page, section.text) for section in document.sections]

    return read


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def test_markdown_follows_headings_but_not_comments_in_code(read):
    text = "--- \ntag: a\n--- \n# Guide\n## Set-up\nRun:\n```\n# comment\n```\nKeys\n----\nUnder the gnome.\n"
    assert read("NOTES.MD", text.replace("\n", "\r\n")) == [
        ("", None, "--- \ntag: a\n---"),
        ("Set-up", None, "Guide\n\nRun:\n```\n# comment\n```"),
        ("Keys", None, "Under the gnome."),
    ]


def test_source_code_keeps_its_indentation(read):
    assert read("a.py", "# one\ndef f():\n    return 1\n") == [("", None, "# one\ndef f():\n    return 1")]


@pytest.mark.parametrize(("sentence", "most"), [("The otter sleeps well. ", 1400), ("水獭睡得很香。", 400)])
def test_long_runs_are_split_at_sentence_ends(read, sentence, most):
    texts = [text for _, _, text in read("a.txt", sentence * 500)]
    assert all(len(text) <= most and text.endswith(sentence.strip()) for text in texts)
    assert sum(text.count(sentence.strip()) for text in texts) == 500


@pytest.mark.parametrize(
    "text",
    [
        'name,city,fee\nAna,"Graz, AT","1,5"\n',
        "name;city;fee\r\n;;\r\nAna;Graz, AT;1,5\r\n",
        "sep=;\nname;city;fee\nAna;Graz, AT;1,5",
        'Members\n\nname\tcity\tfee\nAna\t"Graz,\nAT"\t1,5\t\n',
        'Members,,\nname, city, fee\nAna, "Graz, AT", "1,5"',
    ],
)
def test_rows_carry_their_column_names(read, text):
    assert read("a.csv", text)[0][2].endswith("name | city | fee\n\nname: Ana | city: Graz, AT | fee: 1,5")


@pytest.mark.parametrize(
    "header",
    [
        "name,Sales,,Costs,\n,May,June,May,June",
        ",Sales,,Costs,\nname,May,June,May,June",
        "name,Sales,Sales,Costs,Costs\nname,May,June,May,June",
        "Report,,,,\n\nname,Sales,,Costs\n,May,June,May,June",
    ],
)
def test_a_header_in_two_rows_names_each_column_by_both(read, header):
    row = "name: Ana | Sales May: 1 | Sales June: 2 | Costs May: 3 | Costs June: 4"
    assert read("a.csv", f"{header}\nAna,1,2,3,4")[0][2].endswith(f"\n\n{row}")


def test_a_row_of_units_joins_the_header(read):
    text = read("a.csv", "name;height;weight\n;(cm);(kg)\nAna;170;61,5")[0][2]
    assert text.endswith("name: Ana | height (cm): 170 | weight (kg): 61,5")


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("name,age\nAna,unknown\nBo,31", "name: Ana | age: unknown"),
        ("name,age\nAna,31\nSource: the club", "Source: the club"),
        (",name,city\n0,Ana,Graz\n1,Bo,Oslo", "0 | name: Ana | city: Graz"),
        ("name,note,\nAna,late,again\nBo,ill,", "name: Ana | note: late | again"),
        (
            "Saved:,2027-03-01,,\nname,city,age,fee\nAna,Graz,31,5",
            "name: Ana | city: Graz | age: 31 | fee: 5",
        ),
    ],
)
def test_data_and_notes_stay_out_of_the_header(read, text, row):
    assert row in read("a.csv", text)[0][2].split("\n\n")


MERGED = ["city: Graz | fee May: 1 | fee June: 2", "city: Graz | fee May: 3 | fee June: 4"]


def test_merged_cells_in_html(read):
    page = """<table><tr><th rowspan=2>city<th colspan=2>fee<tr><th>May<th>June
        <tr><td rowspan=2>Graz<td>1<td>2<tr><td>3<td>4</table>"""
    assert read("a.html", page)[0][2].split("\n\n")[-2:] == MERGED


def test_merged_cells_in_docx(read):
    document = docx.Document()
    table = document.add_table(4, 3)
    for first, last in (((0, 0), (1, 0)), ((0, 1), (0, 2)), ((2, 0), (3, 0))):
        table.cell(*first).merge(table.cell(*last))
    for number, text in enumerate(
        ["city", "fee", "fee", "city", "May", "June", "Graz", *"12", "Graz", *"34"]
    ):
        table.cell(*divmod(number, 3)).text = text
    assert read("a.docx", saved(document))[0][2].split("\n\n")[-2:] == MERGED


def test_html(read):
    page = """<title>Site</title><style>p {}</style><nav>Menu</nav><p>Intro<script>x()</script>
        <h2>Fees &amp; <i>dues</i></h2><p>Pay <b>now</b>,
        please<br>or later.<![odd]><pre>a\n  b</pre>
        <table><tr><th>who<th>where<th>fee<tr><td colspan=2><p>Ana</p><td>5</table>End"""
    assert read("a.html", page) == [
        ("Site", None, "Intro"),
        (
            "Fees & dues",
            None,
            "Pay now, please\nor later.\n\na\n  b\n\nwho | where | fee\n\nwho: Ana | fee: 5\n\nEnd",
        ),
    ]


def test_docx_with_a_table_and_tracked_changes(read):
    document = docx.Document()
    document.add_heading("Fees")
    paragraph = document.add_paragraph("Pay by ")._element
    paragraph.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>May</w:delText></w:r></w:del>"))
    paragraph.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>June</w:t></w:r></w:ins>"))
    table = document.add_table(2, 3)
    for number, text in enumerate(["who", "where", "fee", "Ana", "", "5"]):
        table.cell(*divmod(number, 3)).text = text
    table.cell(1, 0).merge(table.cell(1, 1))
    assert read("a.docx", saved(document)) == [
        ("Fees", None, "Pay by June\n\nwho | where | fee\n\nwho: Ana | fee: 5")
    ]


def test_docx_saved_as_strict_open_xml(read):
    xml = '<document xmlns="http://purl.oclc.org/ooxml/wordprocessingml/main"><p><r><t>Hi</t></r></p></document>'
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", xml)
    assert read("a.docx", file.getvalue()) == [("", None, "Hi")]


def test_pdf_pages_outline_and_wrapped_lines(read):
    first = ["Preface", "1 Keys", "The spare key is under the blue", "gnome."]
    assert read("a.PDF", pdf(first, [], ["More."], bookmark="Keys")) == [
        ("", 1, "Preface"),
        ("Keys", 1, "1 Keys\nThe spare key is under the blue gnome."),
        ("Keys", 3, "More."),
    ]


def test_pdfs_can_be_read_from_several_threads(tmp_path):
    (path := tmp_path / "a.pdf").write_bytes(pdf(*[["Some text."]] * 20))
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(read_document, [path] * 20))) == 1


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>/ID[<00><00>]"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("scan.pdf", pdf([]), "scanned"),
        ("locked.pdf", pdf(["x"], trailer=LOCK), "encrypted"),
        ("half.pdf", pdf(["x"])[:200], "damaged"),
        ("none.pdf", b"", "empty"),
        ("locked.docx", b"\xd0\xcf\x11\xe0", "encrypted"),
        ("half.docx", b"PK\3\4", "damaged"),
        ("blank.txt", b" \n", "empty"),
        ("photo.txt", bytes(range(256)), "not text"),
        ("crashed.log", b"Started.\0\0\0", "NUL bytes"),
        ("sheet.xlsx", b"PK", "CSV"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_cause(read, name, content, cause):
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read(name, content)


def test_missing_and_oversized_files(tmp_path):
    path = tmp_path / "a.txt"
    with pytest.raises(InputError, match="cannot be read"):
        read_document(path)
    path.touch()
    os.truncate(path, MAX_TEXT_BYTES + 1)
    with pytest.raises(InputError, match="too large"):
        read_document(path)


@pytest.mark.parametrize(
    ("xml", "cause"), [("<a>" * 300 + "</a>" * 300, "nested"), (" " * 9999, "unpacks")], ids=["deep", "large"]
)
def test_docx_limits(read, monkeypatch, xml, cause):
    monkeypatch.setattr(word, "MAX_DOCX_XML_BYTES", 5000)
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", xml)
    with pytest.raises(InputError, match=cause):
        read("a.docx", file.getvalue())


def test_finding_skips_hidden_and_dependency_folders(tmp_path):
    wanted = ["B.PDF", "[x] 笔记/a.md"]
    others = [
        ".git/a.txt",
        ".a.md",
        "node_modules/a.js",
        "env/pyvenv.cfg",
        "env/lib/a.py",
        "~$a.docx",
        "a.png",
    ]
    folder = tmp_path / ".chosen"
    for name in wanted + others:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    assert list(find_documents(folder)) == [folder / name for name in wanted]


MARKUP = ["<table>", "</table>", "<tr>", "<td>", "<h1>", "</p>", "<pre>", "# ", "```", "---", *'\n,;" ']


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.sampled_from(["md", "html", "csv", "txt"]), st.lists(st.sampled_from([*MARKUP, " x "])), st.data())
def test_no_markup_loses_a_word(tmp_path_factory, ending, pieces, data):
    pieces.insert(data.draw(st.integers(0, len(pieces))), "\notter\n")
    path = tmp_path_factory.getbasetemp() / f"any.{ending}"
    path.write_text("".join(pieces))
    assert any("otter" in section.heading + section.text for section in read_document(path).sections)
