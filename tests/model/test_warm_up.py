import subprocess
import sys

from xling.features import joints, slots
from xling.model import chain, scoring, tags, warm_up
from xling.text import scanner

SHARED = scanner.scan, slots.locate, joints.joint_rows, scoring.token_scores, chain.viterbi, tags.find_spans


def test_the_second_process_compiles_the_very_loops_that_a_tagger_uses(catalan_tagger):
    catalan_tagger.tag("Viu a Vic.")
    used = [list(loop.signatures) for loop in SHARED]
    warm_up.compile_share()
    assert all(used) and [loop.signatures for loop in SHARED] == used
    assert not warm_up.is_worth_sharing()


def test_after_the_compile_command_tagging_compiles_nothing(run, samples):
    run("compile")
    script = (
        "import sys, xling; from numba.core import event\n"
        "with event.install_recorder('numba:compile') as compiles:\n"
        "    xling.load().tag(open(sys.argv[1], encoding='utf-8').read(), confidence=True)\n"
        "print(len(compiles.buffer))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, samples / "ca.txt"]).strip() == b"0"
