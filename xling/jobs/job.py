"""What a tagging job is."""

import hashlib
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct, json
from msgspec.structs import replace

import xling
from xling.files import checksum
from xling.inputs.records import Reading
from xling.jobs.outputs import OUTPUTS
from xling.jobs.rendering import Output
from xling.languages import DEFAULT_TARGET
from xling.model.finding import MANIFEST, find_model
from xling.teacher.settings import Careful

if TYPE_CHECKING:
    from xling.model.names import Names
    from xling.model.tagger import Tagger


def load_tagger(
    model: str | Path,
    lang: str | None = None,
    names: "Names | None" = None,
    templates: Path | None = None,
    careful: Careful | None = None,
) -> "Tagger":
    """A tagger, after loading the user's feature templates if the model needs some."""
    from xling.features.user_templates import load_templates
    from xling.model.folder import load_model
    from xling.model.tagger import Tagger

    if templates:
        load_templates(templates)
    loaded = load_model(model)
    if not careful:
        return Tagger(loaded, lang, names)
    from xling.teacher.careful import TeacherOpinion

    return Tagger(loaded, lang, names, TeacherOpinion(loaded, careful))


def model_checksum(model: str | Path) -> str:
    """A hash that changes with the model, without loading it: the manifest holds its files' checksums."""
    return checksum(find_model(model) / MANIFEST)


class Job(Struct, frozen=True):
    """Everything that decides a job's output, apart from its inputs."""

    model: str | Path = DEFAULT_TARGET
    lang: str | None = None
    output: Output | None = None
    """By default, the format that the output's name implies."""
    reading: Reading = Reading()
    confidence: bool = False
    names: "Names" = {}
    """Known names and their labels."""
    labels: dict[str, str] = {}
    """New names for the model's types. `O` drops one."""
    templates: Path | None = None
    careful: Careful | None = None

    @property
    def format(self) -> Output:
        """The format of its output."""
        return self.output or OUTPUTS["jsonl"]

    def load_tagger(self) -> "Tagger":
        """The tagger that it asks for. Each worker makes its own here."""
        return load_tagger(self.model, self.lang, self.names, self.templates, self.careful)

    def digest(self) -> bytes:
        """A hash that changes with its options, and with the content of its model and other files."""
        careful = self.careful
        if careful:
            from xling.teacher.teacher import load_teacher

            careful = replace(careful, teacher=load_teacher(careful.teacher).digest)
        options = replace(
            self, model=model_checksum(self.model), output=None, templates=None, careful=careful
        )
        others = xling.__version__, self.format.name, self.templates and checksum(self.templates)
        return hashlib.sha256(json.encode([options, others], enc_hook=str)).digest()

    def absolute(self) -> "Job":
        """The same job for a process in another working folder."""

        def full(name: str | Path) -> str:
            return str(Path(name).absolute() if Path(name).is_dir() else name)

        careful = self.careful and replace(self.careful, teacher=full(self.careful.teacher))
        templates = self.templates and self.templates.absolute()
        return replace(self, model=full(self.model), templates=templates, careful=careful)
