"""The speed benchmark's stopwatch and tables."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass

COMMAND = (sys.executable, "-m", "roomwright.addon.cli")
OUTPUT = os.dup(1)
PEAK = """
import resource, subprocess, sys
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(status > 1)
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float | None = None

    def cell(self, most_seconds=float("inf"), most_megabytes=float("inf")):
        seconds = marked(f"{self.seconds:.{2 if self.seconds < 10 else 1}f}", self.seconds > most_seconds)
        if self.megabytes is None:
            return seconds
        return f"{seconds} ({marked(f'{self.megabytes:.0f} MB', self.megabytes > most_megabytes)})"


class Clock:
    def __init__(self, cpu):
        self._now = _cpu_seconds if cpu else time.perf_counter

    def call(self, function, *arguments, **keywords):
        start = self._now()
        function(*arguments, **keywords)
        return Cost(self._now() - start)

    def process(self, *command):
        """With the peak memory of its largest process."""
        start = self._now()
        # Through a small process, since a child's peak starts at the size of whatever forked it.
        run = subprocess.run([sys.executable, "-IS", "-c", PEAK, *map(str, command)], capture_output=True, text=True)
        if run.returncode or "Traceback" in run.stderr:
            raise SystemExit(f"{' '.join(map(str, command))} failed:\n{run.stderr}")
        return Cost(self._now() - start, int(run.stdout) / (2**20 if sys.platform == "darwin" else 2**10))

    def command(self, *arguments):
        return self.process(*COMMAND, *arguments)


def _cpu_seconds():
    """Of this process and the children that have ended."""
    spent = os.times()
    return time.process_time() + spent.children_user + spent.children_system


def marked(text, missed):
    return f"**{text}**" if missed else text


def say(text):
    os.write(OUTPUT, f"{text}\n".encode())


def row(*cells):
    say(f"| {' | '.join(map(str, cells))} |")


def table(title, *columns):
    say(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def keep_stdout_for_tables():
    """Blender's own messages are dropped."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
