import subprocess
import sys
from pathlib import Path


def test_a_script_for_the_first_release_still_runs():
    script = Path(__file__).with_name("api_script.py")
    done = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
