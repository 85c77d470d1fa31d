"""An artist's session in a real window: generate, move, re-solve, swap, edit by sentence, undo each, save, reopen.

    xvfb-run -a -s "-screen 0 1200x940x24" python benchmarks/window_session.py BLENDER FOLDER [ROOM PROMPT]...

It installs the extension for a throwaway user, writes the guide's screenshots, room.blend and room.json to FOLDER,
and exits 1 if any step goes wrong. It needs X11 and ImageMagick.

Given .blend rooms, each with a prompt, it runs the main job in each instead: it saves a view to paint over, takes a
render of a draft as the painting, and furnishes from that. Name the backend's Python in ROOMWRIGHT_BACKEND_PYTHON.
"""

import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent


def main(blender, folder, *rooms):
    Path(folder).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["BLENDER_USER_RESOURCES"] = scratch
        archive = runpy.run_path(str(HERE.parent / "build.py"))["build"](Path(scratch))
        for command in (("validate",), ("install-file", "--repo", "user_default", "--enable")):
            subprocess.run([blender, "--command", "extension", *command, archive], check=True)
        window = ["--window-geometry", "0", "0", "1200", "940", "--python-exit-code", "1"]
        steps = ["--python", HERE / "window_steps.py", "--", folder, *rooms]
        with subprocess.Popen(
            [blender, *window, *steps], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as app:
            for line in app.stdout:
                print(line, end="", flush=True)
                if line.startswith("Screenshot "):  # Blender's own come out black under Xvfb
                    picture = Path(folder, f"{line.split()[1]}.jpg")
                    subprocess.run(["import", "-window", "root", "-quality", "75", picture], check=True)
                    print(file=app.stdin, flush=True)
    return app.returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) % 2 and len(sys.argv) > 2 else __doc__)
