"""Runs a script of tests/web/js under Node.js."""

import json
import subprocess
from pathlib import Path

from programs import find


def run_script(name, given):
    """Send `given` to the script as JSON, and return the JSON that it prints."""
    command = [find("node", "nodejs"), Path(__file__).parent / "web" / "js" / name]
    run = subprocess.run(command, input=json.dumps(given), capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)
