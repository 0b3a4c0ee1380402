import subprocess
import sys


def test_no_summary_loads_training_code():
    script = (
        "import sys, comprehensum as cs; from comprehensum.strategies import STRATEGIES\n"
        "for name in STRATEGIES: cs.to_html(cs.summarize('The ferry ran.', name), 'The ferry ran.')\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "comprehensum_surveyor.walk" in loaded
    assert "comprehensum.training" not in loaded
