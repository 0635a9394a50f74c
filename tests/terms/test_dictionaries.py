"""Each format that people have dictionaries in, and what happens to a bad file."""

import gzip
import io
import json
import zipfile
from pathlib import Path

import openpyxl
import pytest

import yakugo
from yakugo.lexicon import source
from yakugo.vocabulary import jmdict

SHELF = [("試作棚", "prototype shelf")]
JMDICT = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE JMdict [<!ENTITY n "noun (common) (futsuumeishi)">]>
<JMdict><entry><ent_seq>1</ent_seq><k_ele><keb>試作棚</keb></k_ele><r_ele><reb>しさくだな</reb></r_ele>
<sense><pos>&n;</pos><gloss>prototype shelf</gloss><gloss xml:lang="ger">Regal</gloss>
<gloss g_type="expl">where trial pieces are kept</gloss></sense></entry></JMdict>"""
TBX_2 = """<?xml version="1.0" encoding="Shift_JIS"?><martif><text><body><termEntry>
<langSet xml:lang="en-US"><tig><term>prototype shelf</term></tig>
<tig><term>old rack</term><termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></tig></langSet>
<langSet xml:lang="ja-JP"><ntig><termGrp><term>試作棚</term></termGrp></ntig></langSet>
</termEntry></body></text></martif>"""
TBX_3 = """<tbx xmlns="urn:iso:std:iso:30042:ed-2"><text><body><conceptEntry>
<langSec xml:lang="ja"><termSec><term>試作棚</term></termSec></langSec>
<langSec xml:lang="en"><termSec><term>prototype shelf</term></termSec></langSec></conceptEntry></body></text></tbx>"""


def yomitan(*definitions):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("index.json", '{"format": 3}')
        archive.writestr("term_bank_1.json", json.dumps([["試作棚", "しさくだな", "n", "", 0, definitions, 1, ""]]))
    return data.getvalue()


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


GLOSSES = {"tag": "ul", "data": {"content": "glossary"}, "content": [{"tag": "li", "content": "prototype shelf"}]}
FILES = {
    "WAEIJI.TXT": "■試作棚｛しさくだな｝ : 《工》prototype shelf◆補足■・棚だ。 : It is a shelf.\r\n".encode("cp932"),
    "EIJIRO.TXT": "■prototype shelf  {名-1} : 〔工場の〕試作棚◆【同】rack\r\n".encode("cp932"),
    "pdic.txt": "試作棚 /// prototype shelf / 用例\r\n".encode("utf-16"),
    "plain.zip": yomitan("prototype shelf", ["試作", ["v1"]]),
    "structured.zip": yomitan({"type": "structured-content", "content": ["noun", GLOSSES, "an example"]}),
    "edict2.gz": gzip.compress("試作棚 [しさくだな] /(n) (1) prototype shelf/(P)/EntL0000001X/\n".encode("euc_jp")),
    "JMdict_e.gz": gzip.compress(JMDICT.encode()),
    "two.tbx": TBX_2.encode("cp932"),
    "three.tbx": TBX_3.encode("utf-16"),
    "a.utx": "#UTX 1.11; en-US/ja-JP;\n#src\ttgt\tsrc:pos\tterm status\nprototype shelf\t試作棚\tnoun\tapproved\n"
    "rack\t試作棚\tnoun\tforbidden\n".encode(),
    "omegat.txt": "# -*- coding: utf-8 -*-\n試作棚\tprototype shelf\ta comment\n".encode(),
    "EXCEL.CSV": "用語一覧①,,\r\n,,\r\nNo.,英語,日本語\r\n1,prototype shelf,試作棚\r\n".encode("cp932"),
    "bom.csv": '"prototype shelf";試作棚 \r\n'.encode("utf-8-sig"),
    "quoted.tsv": '"試作棚"\t"ｐｒｏｔｏｔｙｐｅ　shelf"\t3\n'.encode(),
    "unicode text.txt": "試作棚\tprototype shelf\r\n\t\r\n".encode("utf-16"),
    "用語.xlsx": workbook(["用語一覧"], [], ["番号", "和名", "英名"], [1, "試作棚", "prototype shelf"]),
}


def imported(name, data):
    Path(name).write_bytes(data)
    result = yakugo.import_dictionary(name, "mine")
    return [term[:2] for term in yakugo.stored_terms("mine")], result.skipped


@pytest.mark.parametrize("name", FILES)
def test_each_format_gives_its_term_and_nothing_else(name):
    assert imported(name, FILES[name])[0] == SHELF


def test_eijiros_alternatives_are_spelled_out():
    terms, _ = imported("a.txt", "■glim {他動-1} : 〔装置を〕点検｛てんけん｝［検査］する、試（し）験\n".encode())
    assert terms == [(word, "glim") for word in ("点検する", "検査する", "試験", "試し験")]


def test_english_keeps_its_signs():
    assert imported("a.csv", "炭酸ガス,CO₂ gas\n".encode())[0] == [("炭酸ガス", "CO₂ gas")]


def test_what_is_skipped_is_told_with_its_cause():
    rows = "試作棚\tprototype shelf\n棚\t\n台\t\n\tlonely\n"
    assert imported("a.tsv", rows.encode()) == (
        SHELF,
        ["Skipped 2, first at line 2: it has no English.", "Skipped 1, first at line 4: it has no Japanese."],
    )


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.csv", '棚,shelf\n台,"stand\n机,desk\n'.encode(), "line 2 has a quote"),
        ("a.tbx", TBX_3[:-20].encode(), "XML is damaged"),
        ("a.gz", FILES["edict2.gz"][:-9], "cannot be unpacked"),
        ("a.xlsx", b"PK\3\4", "workbook is damaged"),
        ("a.zip", yomitan(7), "is damaged"),
        ("a.txt", b"shelf\track\n", "no pair of Japanese and English"),
    ],
)
def test_a_bad_file_leaves_the_old_dictionary(name, data, cause):
    imported("pdic.txt", FILES["pdic.txt"])
    with pytest.raises(yakugo.InputError, match=cause):
        imported(name, data)
    assert [term[:2] for term in yakugo.stored_terms()] == SHELF


def test_the_commands(run):
    Path("WAEIJI.TXT").write_bytes(FILES["WAEIJI.TXT"])
    assert run("dict", "import", "WAEIJI.TXT", "--name", "和英").stdout == "和英: 1 term imported\n"
    assert run("dict", "list").stdout.split() == ["和英", "1", "term", "WAEIJI.TXT"]
    record = json.loads(run("dict", "lookup", "試作棚", "--format", "json").stdout)
    assert list(record.values())[:3] == [*SHELF[0], "和英"]
    assert "Both prototype shelves are empty." in run("suggest", "Both 試作棚 are empty.").stdout
    assert "\n試作棚\tprototype shelf\t" in run("dict", "export").stdout
    assert [run("dict", "remove", "和英").returncode for _ in range(2)] == [0, 2]


def test_jmdict_is_updated_only_by_a_whole_one(hub, monkeypatch):
    hub.files["JMdict_e.gz"] = FILES["JMdict_e.gz"]
    with pytest.raises(yakugo.InputError, match="the old dictionary stays"):
        yakugo.update_jmdict(f"{hub.url}/JMdict_e.gz")
    assert not source.updated_jmdict().exists()
    monkeypatch.setattr(jmdict, "LEAST_ENTRIES", 1)
    assert yakugo.update_jmdict(f"{hub.url}/JMdict_e.gz") == 1
    assert yakugo.look_up("試作棚") == [yakugo.Term(*SHELF[0], source="JMdict")]
