"""Writes FBX files for tests, as text or as binary."""

import itertools
import struct
import zlib
from typing import NamedTuple, Sequence

Vector = Sequence[float]
TICKS_A_SECOND = 46_186_158_000


class Numbers(NamedTuple):
    type: str  # as `struct` has it
    items: Sequence[float]


class Record(NamedTuple):
    name: str
    values: Sequence[int | float | str | Numbers] = ()
    children: Sequence["Record"] = ()


def properties(values: dict[str, Vector | float]) -> Record:
    def record(name: str, value: Vector | float) -> Record:
        if isinstance(value, Sequence):
            return Record("P", [name, "Vector3D", "Vector", "A", *map(float, value)])
        return Record("P", [name, "int" if isinstance(value, int) else "double", "", "", value])

    return Record("Properties70", children=[record(name.replace("_", " "), value) for name, value in values.items()])


def as_text(record: Record) -> str:
    def word(value: int | float | str | Numbers) -> str:
        if isinstance(value, Numbers):
            return f"*{len(value.items)} {{\n a: {','.join(map(str, value.items))}\n}}"
        return f'"{value}"' if isinstance(value, str) else str(value)

    inside = " {\n" + "".join(map(as_text, record.children)) + "}" if record.children else ""
    return f"{record.name}: {', '.join(map(word, record.values))}{inside}\n"


def as_binary(records: Sequence[Record], at: int, version: int) -> bytes:
    def packed(value: int | float | str | Numbers, is_id: bool) -> bytes:
        if isinstance(value, Numbers):
            data = zlib.compress(struct.pack(f"<{len(value.items)}{value.type}", *value.items))
            return value.type.replace("q", "l").encode() + struct.pack("<III", len(value.items), 1, len(data)) + data
        if isinstance(value, str):
            data = "\0\1".join(reversed(value.split("::"))).encode()
            return b"S" + struct.pack("<I", len(data)) + data
        if isinstance(value, float):
            return b"D" + struct.pack("<d", value)
        return b"L" + struct.pack("<q", value) if is_id else b"I" + struct.pack("<i", value)

    header = struct.Struct("<QQQB" if version >= 7500 else "<IIIB")
    result = b""
    for name, values, children in records:
        body = b"".join(packed(value, name == "C" or bool(children)) for value in values)
        start = at + len(result) + header.size + len(name) + len(body)
        inside = as_binary(children, start, version) if children else b""
        result += header.pack(start + len(inside), len(values), len(body), len(name)) + name.encode() + body + inside
    return result + bytes(header.size)


class Fbx:
    """Properties are keyword arguments, with "_" for a space."""

    def __init__(self, **settings: float) -> None:
        self.settings = {"UnitScaleFactor": 1.0} | settings
        self.objects: list[Record] = []
        self.links: list[Record] = []
        self.layer = 0

    def add(self, kind: str, name: str, subtype: str, children: list[Record], owner: int | None, *slot: str) -> int:
        number = 2**55 + len(self.objects)  # which a double cannot hold
        self.objects.append(Record(kind, [number, f"{kind}::{name}", subtype], children))
        if owner is not None:
            self.link(number, owner, *slot)
        return number

    def link(self, number: int, owner: int, *slot: str) -> None:
        self.links.append(Record("C", ["OP" if slot else "OO", number, owner, *slot]))

    def node(self, name: str, parent: int = 0, subtype: str = "Mesh", **values: Vector | float) -> int:
        return self.add("Model", name, subtype, [Record("Version", [232]), properties(values)], parent)

    def boxes(self, node: int, *boxes: tuple[Vector, Vector]) -> int:
        """Each is two opposite corners, and has eight vertices."""
        points = [float(x) for low, high in boxes for corner in itertools.product(*zip(low, high)) for x in corner]
        faces = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
        corners = [x for i in range(0, 8 * len(boxes), 8) for a, b, c, d in faces for x in (i + a, i + b, i + c, ~(i + d))]
        lists = [Record("Vertices", [Numbers("d", points)]), Record("PolygonVertexIndex", [Numbers("i", corners)])]
        return self.add("Geometry", "", "Mesh", lists, node)

    def skin(self, geometry: int, bones: list[tuple[int, Vector, Vector]]) -> None:
        """Binds a box to each bone, which comes with the matrices from the mesh to it, and from it to the world."""
        skin = self.add("Deformer", "", "Skin", [Record("Version", [101])], geometry)
        for i, (bone, offset, place) in enumerate(bones):
            lists = {"Indexes": Numbers("i", range(8 * i, 8 * i + 8)), "Weights": Numbers("d", [1.0] * 8),
                     "Transform": Numbers("d", offset), "TransformLink": Numbers("d", place)}
            self.link(bone, self.add("Deformer", "", "Cluster", [Record(name, [each]) for name, each in lists.items()], skin))

    def clip(self, name: str) -> None:
        stack = self.add("AnimationStack", name, "", [properties({})], None)
        self.layer = self.add("AnimationLayer", "", "", [properties({})], stack)

    def animate(self, node: int, track: str, **axes: dict[float, float]) -> None:
        """Each of X, Y and Z that is given has its values by the second."""
        holder = self.add("AnimationCurveNode", "", "", [properties({})], self.layer)
        self.link(holder, node, track)
        for axis, keys in axes.items():
            times = Numbers("q", [round(time * TICKS_A_SECOND) for time in keys])
            lists = [Record("KeyTime", [times]), Record("KeyValueFloat", [Numbers("f", list(keys.values()))])]
            self.add("AnimationCurve", "", "", lists, holder, f"d|{axis}")

    def to_bytes(self, binary_version: int | None = None) -> bytes:
        records = [Record("FBXHeaderExtension", children=[Record("FBXVersion", [binary_version or 7400])]),
                   Record("GlobalSettings", children=[properties(self.settings)]),
                   Record("Objects", children=self.objects), Record("Connections", children=self.links)]
        if binary_version is None:
            return ("; FBX 7.4.0 project file\n" + "".join(map(as_text, records))).encode()
        return b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", binary_version) + as_binary(records, 27, binary_version)
