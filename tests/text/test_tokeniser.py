import pytest
from hypothesis import given
from hypothesis import strategies as st

from xling.errors import XlingError
from xling.text.keys import lookup_key
from xling.text.rules import guess_language, load_rules
from xling.text.tokeniser import Tokeniser


def split(text, language="ca"):
    return [[text[a:b] for a, b in sentence] for sentence in Tokeniser(load_rules(language)).sentences(text)]


def tokens(text, language="ca"):
    return [token for sentence in split(text, language) for token in sentence]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("S'acosta l'alcalde d'Amposta", "S' acosta l' alcalde d' Amposta"),
        ("L’AJUNTAMENT d’Inca", "L’ AJUNTAMENT d’ Inca"),
        ("Porta'l a Vila-seca per veure-ho", "Porta 'l a Vila-seca per veure -ho"),
        ("anar-se'n i posar-s'hi", "anar -se 'n i posar -s' hi"),
        ("Marcel·lí Marce\u0140lí Marcel.lí", "Marcel·lí Marce\u0140lí Marcel.lí"),
        ("Dalí té un pèl als dits", "Dalí té un pèl als dits"),
        ("Tremp(Lleida)", "Tremp ( Lleida )"),
        ("Castella-la Manxa, Aix-la-Chapelle", "Castella-la Manxa , Aix-la-Chapelle"),
        ("O'Neill va a McDonald's", "O'Neill va a McDonald's"),
        ("el Sr. Puig i J.M. Pla als EE.UU. ahir", "el Sr. Puig i J.M. Pla als EE.UU. ahir"),
        ("un 3,5% de 1.200 a les 18:30.", "un 3,5% de 1.200 a les 18:30 ."),
        ("(vegeu https://a.cat/x?y=1), o a@b.cat.", "( vegeu https://a.cat/x?y=1 ) , o a@b.cat ."),
        ("Sort\t\n\tneva...", "Sort neva ..."),
    ],
)
def test_catalan_tokens(text, expected):
    assert tokens(text) == expected.split()


def test_rules_belong_to_a_language():
    assert tokens("l'Hospitalet del Sr. Gil", "es") == ["l'Hospitalet", "del", "Sr.", "Gil"]
    assert tokens("l'aiga d'Òlt", "xx") == ["l'", "aiga", "d'", "Òlt"]


def test_a_file_of_rules_replaces_only_its_own_keys(tmp_path):
    (tmp_path / "rules.yaml").write_text("enclitics: {-y: no}\n", encoding="utf-8")
    tokeniser = Tokeniser(load_rules("ast", tmp_path / "rules.yaml"))
    assert tokeniser.words(["dio-y l'agua"]) == [["dio", "-y", "l'", "agua"]]
    (tmp_path / "rules.yaml").write_text("enclitic: {}\n", encoding="utf-8")
    with pytest.raises(XlingError, match="Did you mean 'enclitics'"):
        load_rules("ast", tmp_path / "rules.yaml")


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Plou. Neva! I ara?", 3),
        ('Va dir "prou." Després va marxar.', 2),
        ("El Dr. Trueta i J. Pla hi eren.", 1),
        ("Ho va fer Felip V. El poble no.", 2),
        ("Treballa a Gas S.A. La feina és bona.", 2),
        ("Pomes, peres, etc. i més coses.", 1),
    ],
)
def test_sentences(text, count):
    assert len(split(text)) == count


@pytest.mark.parametrize(
    ("spellings", "key"),
    [
        (["Marcel·lí", "Marce\u0140lí", "Marcel.lí", "Marcel•lí"], "Marcel·lí"),
        (["Mataro\u0301", "Mata\u00adró"], "Mataró"),
        (["d’", "d´"], "d'"),
        (["Barce-\nlona", "Barce-\r\n  lona"], "Barcelona"),
        (["Bages-\nBerguedà"], "Bages-Berguedà"),
    ],
)
def test_spellings_share_one_key(spellings, key):
    assert {lookup_key(spelling) for spelling in spellings} == {key}


def test_offsets_count_code_points():
    sentences = Tokeniser(load_rules("ca")).sentences
    assert sentences("Mataro\u0301 creix")[0][0] == (0, 7)
    assert sentences("\U0001f389 Manlleu")[0][1] == (2, 9)
    assert sentences("Hola\r\nBerga") == [[(0, 4)], [(6, 11)]]


@pytest.mark.parametrize(
    "text", ["go" + "l" * 200_000, "x.7" * 20_000, "sense punt " * 100_000, "a-ho" * 50_000]
)
def test_long_input_loses_nothing(text):
    assert "".join(tokens(text)) == text.replace(" ", "")


@given(
    st.text(
        st.sampled_from(list("lLsdhoeaEw3 .'’-·,:/\n\"é\u0301")) | st.characters(categories=["L", "P", "S"])
    )
)
def test_tokens_cover_the_text_in_order(text):
    assert "".join("".join(tokens(text)).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("el gos va a la platja amb els nens i les nenes", "ca"),
        ("el perro va a la playa con los niños y las niñas", "es"),
        ("the dog goes to the beach", "und"),
    ],
)
def test_the_language_of_labelled_data_is_guessed(text, language):
    assert guess_language(text.split()) == language
