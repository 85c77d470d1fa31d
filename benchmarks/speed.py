"""Times every feature through the API, the panel's operators and the command, and prints Markdown tables.

python benchmarks/speed.py
python benchmarks/speed.py --only edit tweaks scaling --scenes bedroom shop --cpu
python benchmarks/speed.py --only --scenes bedroom --backend --library PATH

Times are wall-clock seconds of single runs, so use a quiet machine, or else --cpu. The API and operator are warm, in
this process. The command is a cold process that also opens and saves the file, given with its peak memory. Growth is
for exactly ten times the work, and counts memory over Blender's own. Missed targets are in bold.
It needs Linux or macOS.
"""

import argparse
import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import bpy
from speed_clock import Clock, keep_stdout_for_tables, say
from speed_features import FEATURES, SCENES, Scene, generate, picture
from speed_scaling import RUNS

from roomwright.addon import api

BARE_BLENDER = (
    "import bpy, sys; bpy.ops.wm.read_homefile(use_empty=True); bpy.ops.wm.save_as_mainfile(filepath=sys.argv[1])"
)


def arguments():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parts = [*FEATURES, *RUNS]
    parser.add_argument("--only", nargs="*", choices=parts, default=parts, help="beside generating each scene")
    parser.add_argument("--scenes", nargs="*", choices=SCENES, default=list(SCENES))
    parser.add_argument("--library", action="append", default=[], help="for the scenes, beside the kit")
    parser.add_argument("--backend", action="store_true", help="also time the picture source, on the bedroom")
    parser.add_argument("--cpu", action="store_true", help="count CPU seconds; the backend's are left out")
    parser.add_argument("--seed", type=int, default=0, help="of the random prompts")
    return parser.parse_args()


def main():
    args = arguments()
    keep_stdout_for_tables()
    import_module("addon_utils").enable("roomwright", default_set=True)
    for library in args.library:
        bpy.ops.roomwright.add_library(filepath=str(Path(library).resolve()))
    clock = Clock(args.cpu)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        bare = clock.process(sys.executable, "-c", BARE_BLENDER, folder / "bare.blend")
        say(f"Blender {bpy.app.version_string} alone starts and saves in {bare.cell()}.")
        api.generate("a hallway", source="draft", libraries=args.library)
        for name in args.scenes:
            generate(scene := Scene(name, clock, folder, bare, args.library))
            for feature in (FEATURES[part] for part in args.only if part in FEATURES):
                feature(scene)
            if args.backend and name == "bedroom":
                picture(scene)
        os.environ["ROOMWRIGHT_HOME"] = str(folder / "home")  # keeps the indexes of made-up libraries out of the user's
        for run in (RUNS[part] for part in args.only if part in RUNS):
            run(clock, folder, bare, args.seed)


if __name__ == "__main__":
    main()
