import gzip
import json
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from xling.errors import XlingError
from xling.files import BUNDLED
from xling.inputs.files import find_files
from xling.inputs.records import Reading
from xling.jobs import parts, processes, tasks
from xling.jobs.checkpoint import checkpoint_for
from xling.jobs.job import Job
from xling.jobs.processes import process_count
from xling.jobs.tagging import tag_files, tag_records
from xling.text import streams

TEXT = (BUNDLED / "data/samples/ca.txt").read_text("utf-8")
OUT = Path("out.jsonl")
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")


@pytest.fixture
def folder(monkeypatch):
    """Six files of five lines, each a task of its own."""
    monkeypatch.setattr(tasks, "TASK_BYTES", 1)
    for number in range(6):
        path = Path("texts", f"part{number // 3}", f"{number}.txt")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(TEXT.replace("Girona", f"Girona {number}"), "utf-8")
    return "texts"


def interrupt(folder, job, output=OUT):
    """Stop a job, as Ctrl-C would, when three files are done."""

    def progress(stage, done, total):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tag_files([folder], job, output, progress=progress)


def leftovers():
    return [path.name for path in Path().glob(".*xling*")]


def test_a_workers_output_may_outgrow_its_shared_memory(tag):
    Path("long.txt").write_text("Viu a Vic, a Reus i a Olot.\n\n" * 8000)
    alone = tag("long.txt", "-f", "prodigy").stdout_bytes
    assert len(alone) > processes._TRAY_BYTES
    assert tag("long.txt", "-f", "prodigy", "--workers", 2).stdout_bytes == alone


def test_workers_give_the_same_bytes(tag, folder):
    assert tag(folder, "--workers", 2, "--confidence").stdout == tag(folder, "--confidence").stdout


@pytest.mark.parametrize("format", ["jsonl", "csv", "index", "html", "label-studio", "json"])
def test_output_does_not_depend_on_the_size_of_tasks(tag, folder, monkeypatch, format):
    in_pieces = tag(folder, "-f", format).stdout
    monkeypatch.setattr(tasks, "TASK_BYTES", 10**6)
    assert tag(folder, "-f", format).stdout == in_pieces


def test_a_killed_job_resumes_to_the_same_bytes(small, folder):
    script = (
        "import os, sys, pathlib; from xling.jobs import job, tagging, tasks; tasks.TASK_BYTES = 1;"
        "tagging.tag_files(['texts'], job.Job(sys.argv[1]), pathlib.Path('out.jsonl'),"
        " progress=lambda stage, done, total: done == 3 and os.kill(os.getpid(), 9))"
    )
    assert subprocess.run([sys.executable, "-c", script, small]).returncode
    assert not OUT.exists()
    resumed, unbroken = (tag_files([folder], Job(small), path) for path in (OUT, Path("unbroken.jsonl")))
    assert (resumed.resumed, resumed.records, resumed.entities) == (20, 30, unbroken.entities)
    assert OUT.read_bytes() == Path("unbroken.jsonl").read_bytes()
    assert not leftovers()


def test_a_changed_file_is_tagged_again_though_its_size_and_time_are_the_same(tag, small, folder):
    interrupt(folder, Job(small))
    changed = Path("texts/part0/1.txt")
    before = changed.stat()
    changed.write_bytes(changed.read_bytes().replace(b"Girona", b"Lleida"))
    os.utime(changed, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert tag_files([folder], Job(small), OUT).resumed == 10
    assert OUT.read_bytes() == tag(folder).stdout_bytes


@pytest.mark.parametrize(
    ("damage", "resumed"),
    [(lambda data: data[:-9], 10), (lambda data: b"\0" + data[1:], 10), (lambda data: b"?" * len(data), 0)],
)
def test_results_that_a_power_cut_lost_are_tagged_again(tag, small, folder, damage, resumed):
    interrupt(folder, Job(small))
    saved = Path(".out.jsonl.xling-job/data")
    saved.write_bytes(damage(saved.read_bytes()))
    assert tag_files([folder], Job(small), OUT).resumed == resumed
    assert OUT.read_bytes() == tag(folder).stdout_bytes


def test_a_compressed_output_holds_the_same(tag, folder):
    tag(folder, "-o", "out.jsonl.gz")
    assert gzip.decompress(Path("out.jsonl.gz").read_bytes()) == tag(folder).stdout_bytes


def test_results_of_another_model_or_options_are_never_used(small, other, folder):
    for job in [Job(other), Job(small, confidence=True), Job(small, names={"Girona": "ORG"})]:
        interrupt(folder, job)
    assert tag_files([folder], Job(small), OUT).resumed == 0


def test_two_jobs_cannot_share_an_output(small, folder):
    with checkpoint_for(OUT), pytest.raises(XlingError, match="Another job"):
        tag_files([folder], Job(small), OUT)


def test_a_job_never_reads_its_own_output_or_replaces_a_text(tag, folder):
    expected = tag(folder).stdout_bytes
    Path("texts/redirected.jsonl").write_bytes(expected)
    for format in ["csv", "html", "index"]:
        Path(f"texts/redirected-{format}.txt").write_bytes(tag(folder, "-f", format).stdout_bytes)
    for name in ["texts/out.conll", "texts/out.conll", "texts/out.csv", "texts/out.jsonl"]:
        tag(folder, "-o", name)
    assert Path("texts/out.jsonl").read_bytes() == expected
    assert "overwrite the input" in tag(folder, "-o", "texts/part0/0.txt", ok=False).stderr
    Path("texts/out.conll").write_text("Corregit O\n")
    assert "overwrite the input" in tag(folder, "-o", "texts/out.conll", ok=False).stderr


def test_bad_files_are_reported_and_the_rest_is_tagged(tag, folder, caplog):
    Path("texts/a.pdf").write_bytes(b"%PDF-1.7")
    Path("texts/b.txt.gz").write_bytes(b"\x1f\x8b\x08")
    Path("texts/.DS_Store").write_bytes(b"\0\0\0\1Bud1")
    assert "could not be read: 2" in tag(folder, "texts/part0/0.txt", "-o", OUT, ok=False).stderr
    assert all(name in caplog.text for name in ["a.pdf", "b.txt.gz", ".DS_Store"])
    sources = [json.loads(line)["source"] for line in OUT.read_bytes().splitlines()]
    assert sources == [f"texts/part{n // 3}/{n}.txt" for n in range(6) for _ in range(5)]


def start(small, *arguments, **options):
    command = [sys.executable, "-m", "xling", "tag", "--model", small, *arguments]
    return subprocess.Popen(command, **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options})


@posix
def test_a_closed_pipe_ends_the_job_quietly(small):
    Path("big.txt").write_text(TEXT * 3000, "utf-8")
    with start(small, "big.txt") as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read().decode() == f"Model: {small}\n"


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_stops_the_workers_and_keeps_the_old_output(small, name):
    OUT.write_text("old")
    # Tests that run in the background inherit a shell's order to ignore Ctrl-C.
    options = {"start_new_session": True, "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with start(small, "-o", OUT, "--force", "--workers", "2", stdin=subprocess.PIPE, **options) as process:
        process.stdin.write(TEXT.encode() * 12_000)  # returns once the job is well under way
        (os.killpg if name == "SIGINT" else os.kill)(process.pid, signal.Signals[name])
        errors = process.communicate()[1].decode()
    assert process.returncode
    assert "Traceback" not in errors
    assert OUT.read_text() == "old"
    assert not leftovers()


@posix
@pytest.mark.parametrize("given", ["texts", "texts/big.txt"])
def test_a_full_disk_keeps_the_old_output(tag, folder, given):
    import resource

    OUT.write_text("old")
    Path("texts/big.txt").write_text(TEXT * 1000, "utf-8")
    tag(given)  # so that compiled code is cached beforehand
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, limits[1]))
    try:
        assert "Error: " in tag(given, "--force", "-o", OUT, ok=False).stderr
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert OUT.read_text() == "old"
    tag(given, "--force", "-o", OUT)
    assert OUT.read_bytes() == tag(given).stdout_bytes
    assert not leftovers()


@posix
def test_links_that_loop_are_reported_and_the_rest_is_tagged(tag, folder, caplog):
    expected = tag(folder).stdout
    Path("texts/self").symlink_to("self")
    Path("texts/part0/up").symlink_to("..")
    assert tag(folder, ok=False).stdout == expected
    assert "texts/self: " in caplog.text
    assert "texts/part0/up: left out" in caplog.text


@posix
def test_escape_codes_in_file_names_are_shown_as_text(tag, folder, caplog):
    Path("texts/\x1b[2Ja.txt").write_text("Vic")
    Path("texts/\x1b[2Jb.txt.gz").write_bytes(b"\x1f\x8b\x08")
    Path("texts/.\x1b[2Jc").touch()
    result = tag(folder, "-f", "csv", ok=False)
    assert "\x1b" not in result.output + "".join(caplog.messages)
    assert all(f"\\x1b[2J{name}" in caplog.text for name in "bc")


@pytest.mark.parametrize("options", [[], ["--workers", "2"], ["-f", "csv"]])
def test_each_line_of_a_slow_pipe_is_answered_before_the_next_comes(small, options):
    with start(small, *options, stdin=subprocess.PIPE) as process:
        watchdog = threading.Timer(60, process.kill)
        watchdog.start()
        for name in [b"Marta Vilalta", b"Marta Vidal"]:
            process.stdin.write(b"L'alcaldessa de Girona, %s, s'ha reunit amb el president\n" % name)
            process.stdin.flush()
            assert any(name in line for line in iter(process.stdout.readline, b""))
        watchdog.cancel()


def test_windows_gets_no_more_workers_than_it_can_wait_on(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert (process_count(64), process_count(8)) == (61, 8)


def test_a_failed_job_leaves_nothing_behind(tag, folder):
    tag(folder, "--map", "NONE=O", "-o", OUT, ok=False)
    assert not leftovers()


def test_records_stream_to_a_consumer_and_resume(tag, small, folder):
    with pytest.raises(KeyboardInterrupt), tag_records(folder, small, resume_for=OUT) as records:
        for record in records:
            if record.source.endswith("2.txt"):
                raise KeyboardInterrupt
    with tag_records(folder, small, resume_for=OUT) as records:
        found = [(r.source, r.where, r.text, [e.text for e in r.entities]) for r in records]
    written = map(json.loads, tag(folder).stdout.splitlines())
    assert found == [
        (r["source"], f"line {r['line']}", r["text"], [e["text"] for e in r["entities"]]) for r in written
    ]
    assert (records.summary.resumed, records.summary.records) == (15, 30)
    assert not leftovers()


def test_a_folder_gets_parts_and_resumes(tag, small, folder, monkeypatch):
    monkeypatch.setattr(parts, "PART_BYTES", 1)
    interrupt(folder, Job(small), "out/")
    assert not Path("out").exists()
    next(Path(".out.xling-job/parts").iterdir()).unlink()
    assert tag_files(folder, small, "out/").resumed == 10
    written = sorted(Path("out").glob("part-*.jsonl"))
    assert len(written) == 6
    assert b"".join(map(Path.read_bytes, written)) == tag(folder).stdout_bytes
    tag("texts/part0", "-o", "out")
    assert len(list(Path("out").glob("part-*"))) == 3
    written[0].write_text("corrected")
    assert "--force" in tag(folder, "-o", "out", ok=False).stderr
    assert not leftovers()


@pytest.mark.parametrize(
    ("name", "head", "record"),
    [
        ("a.txt", "", "Viu a Girona amb la\r\nMarta Vilalta des de fa anys.\r\n\r\n"),
        ("a.csv", "Títol\nid,text\n", '5" disc,"Girona,\n""Marta""\nVilalta"\n'),
        ("a.conll", "", "Marta B-PER\nVilalta I-PER\n\n"),
    ],
)
def test_workers_read_their_own_chunks_of_a_large_file(tag, monkeypatch, name, head, record):
    Path(name).write_bytes((head + record * 200).encode("utf-8-sig"))
    whole = tag(name).stdout
    monkeypatch.setattr(streams, "BLOCK", 1000)
    monkeypatch.setattr(tasks, "TASK_BYTES", 900)
    chunks = [item for task in tasks.read_tasks(find_files(name), Reading(), 900) for item in task]
    assert len(chunks) > 4
    assert all(chunk.data is None for chunk in chunks)
    assert tag(name, "--workers", 2).stdout == whole


def test_small_tasks_hold_the_same_records(folder):
    def records(read):
        made = list(read(find_files(folder), Reading(), 200))
        return len(made), [r for task in made for b in tasks.contents(task, Reading()) for r in b.records()]

    (few, whole), (many, sliced) = records(tasks.read_tasks), records(tasks.small_tasks)
    assert (few, sliced) == (6, whole)
    assert many > 10
