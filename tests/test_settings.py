import pytest

from xling.errors import XlingError
from xling.learners.training import read_settings
from xling.settings import read_yaml

BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 26))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("lerner: crf", "Did you mean 'learner'"),
        ("crf: {iteration: 3}", "Did you mean 'iterations'"),
        ("features: [{templat: word}]", "Did you mean 'template'"),
        ("crf: {l2: -1}", "crf.l2"),
        ("seed: 1\nseed: 2", "line 2: this key is repeated"),
        ("seed: 1\n\tscheme: BIO", "line 2"),
        ("- a list", "key: value"),
        ("seed: !!python/object/apply:os.getpid []", "not valid YAML"),
        ("a: " + "[" * 5000, "nested more than 30"),
        (BOMB, "once aliases are expanded"),
        ("a: &a [*a]", "once aliases are expanded"),
        ("#" * 1_000_001, "over 1,000,000"),
    ],
    ids=lambda value: value[:20],
)
def test_mistakes_are_named(tmp_path, text, message):
    (tmp_path / "c.yaml").write_text(text, encoding="utf-8")
    with pytest.raises(XlingError, match=message):
        read_settings(tmp_path / "c.yaml")


def test_overrides(tmp_path):
    (tmp_path / "c.yaml").write_text("a: &x {b: 1}\nrows: [*x, *x]\nword: no", encoding="utf-8")
    data = read_yaml(tmp_path / "c.yaml", ["rows.1.b=[2, 3]", "new.key=true"])
    assert data == {"a": {"b": 1}, "rows": [{"b": 1}, {"b": [2, 3]}], "word": "no", "new": {"key": True}}
    with pytest.raises(XlingError, match="no such setting"):
        read_yaml(tmp_path / "c.yaml", ["rows.7.b=1"])
