"""Opens the XML parts of a Word file. Namespaces are dropped, so that a Strict file reads like any other."""

import posixpath
from functools import lru_cache
from io import BytesIO
from typing import NamedTuple
from xml.etree.ElementTree import Element, parse
from zipfile import ZipFile

from guide.errors import Refusal

LARGEST_UNPACKED = 30_000_000


class Parts(NamedTuple):
    document: Element
    styles: Element
    numbering: Element


def open_parts(content: bytes) -> Parts:
    with ZipFile(BytesIO(content)) as archive:
        main = _links(archive, "")["officeDocument"]
        links = _links(archive, main)
        return Parts(*(_part(archive, path) for path in (main, links.get("styles"), links.get("numbering"))))


def setting(element: Element | None, path: str) -> str | None:
    """A switch that is present with no value is on."""
    found = None if element is None else element.find(path)
    return None if found is None else found.get("val", "true")


def is_on(value: str | None) -> bool:
    return value in ("true", "1", "on")


def _links(archive: ZipFile, source: str) -> dict[str, str]:
    """The parts that `source` refers to, by their kind."""
    folder, name = posixpath.split(source)
    return {
        posixpath.basename(link.attrib["Type"]): posixpath.normpath(
            posixpath.join("/", folder, link.attrib["Target"])
        ).lstrip("/")
        for link in _part(archive, posixpath.join(folder, "_rels", f"{name}.rels"))
    }


def _part(archive: ZipFile, path: str | None) -> Element:
    if path not in archive.namelist():
        return Element("absent")
    if archive.getinfo(str(path)).file_size > LARGEST_UNPACKED:
        raise Refusal(f"Its text unpacks to more than {LARGEST_UNPACKED // 1_000_000} MB.")
    with archive.open(str(path)) as part:
        root = parse(part).getroot()
    for element in root.iter():
        element.tag = _local(element.tag)
        if element.keys():
            element.attrib = {_local(name): value for name, value in element.items()}
    return root


@lru_cache(maxsize=1024)
def _local(name: str) -> str:
    return name.rpartition("}")[2]
