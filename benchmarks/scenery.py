"""Times the command on a room alone, and on the same room in scenery.

The scenery is 3,000 trees of 10,000 triangles, instanced in each of three ways; a terrain of 500,000 triangles; or a
town of 300 blocks.

    python benchmarks/scenery.py

The target is that scenery at most doubles the CPU time and the peak memory. It exits with 1 if it does more.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import bpy
import numpy as np

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
from awkward_rooms import add, block, new_scene, shell

TREES, RUNS = 3000, 3
WAYS = ("none", "vertices", "collection instances", "linked duplicates", "a terrain", "a town")


def tree():
    """A trunk, and a crown of separate leaves."""
    rng = np.random.default_rng(0)
    leaves = rng.normal((0, 0, 4), 0.9, (5000, 1, 3)) + rng.normal(0, 0.08, (5000, 4, 3))
    return block((-0.15, -0.15, 0), (0.15, 0.15, 4)), (leaves.reshape(-1, 3), np.arange(20000).reshape(-1, 4).tolist())


def model(way, path):
    scene, rng = new_scene(), np.random.default_rng(1)
    add("Room", *shell())
    angles, distances = rng.uniform(0, 2 * np.pi, TREES), rng.uniform(9, 150, TREES)
    spots = np.column_stack([2.5 + distances * np.cos(angles), 2 + distances * np.sin(angles), np.zeros(TREES)])
    if way == "a terrain":
        bpy.ops.mesh.primitive_grid_add(x_subdivisions=500, y_subdivisions=500, size=300)
        points = np.array([vertex.co for vertex in bpy.context.object.data.vertices])
        points[:, 2] = np.hypot(*points[:, :2].T) / 40 * np.sin(points[:, 0] / 7) * np.cos(points[:, 1] / 9) - 0.3
        bpy.context.object.data.vertices.foreach_set("co", points.ravel())
    elif way != "none":
        add("Ground", block((-160, -160, -1), (160, 160, -0.05)))
    if way == "vertices":
        add("Tree", *tree(), parent=(forest := add("Forest", (spots, []))))
        forest.instance_type = "VERTS"
    elif way == "a town":
        for spot in spots[np.linalg.norm(spots, axis=1) > 25][:300]:
            add("House", block(spot, spot + rng.uniform((6, 6, 3), (14, 14, 20))))
    elif way in ("collection instances", "linked duplicates"):
        source = add("Tree", *tree(), collection=(library := bpy.data.collections.new("Tree")))
        for spot in spots:
            made = bpy.data.objects.new("Tree", source.data if way == "linked duplicates" else None)
            made.location, made.rotation_euler.z = spot, rng.uniform(0, 6)
            if not made.data:
                made.instance_type, made.instance_collection = "COLLECTION", library
            scene.collection.objects.link(made)
    bpy.ops.wm.save_as_mainfile(filepath=str(path))


def cost(path):
    """Returns the command's CPU seconds and peak megabytes."""
    words = ["generate", "a bedroom", "--source", "draft", "--room", path, "-o", path.with_name("out.blend")]
    # Through a fresh process, since a child's peak starts from that of its parent.
    measure = "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL); "
    measure += "used = resource.getrusage(resource.RUSAGE_CHILDREN); print(used[0] + used[1], used.ru_maxrss / 1024)"
    command = [sys.executable, "-c", measure, sys.executable, "-m", "roomwright.addon.cli", *map(os.fspath, words)]
    return np.array(subprocess.check_output(command).split(), dtype=float)


def main():
    with tempfile.TemporaryDirectory() as folder:
        costs = {}
        for way in WAYS:
            model(way, path := Path(folder, "room.blend"))
            costs[way] = np.median([cost(path) for _ in range(RUNS)], axis=0)
            (seconds, megabytes), (slower, larger) = costs[way], costs[way] / costs["none"]
            print(f"Scenery: {way}. {seconds:.2f} s ({slower:.2f} times), {megabytes:.0f} MB ({larger:.2f} times)")
    sys.exit(int(max((cost / costs["none"]).max() for cost in costs.values()) > 2))


if __name__ == "__main__":
    main()
