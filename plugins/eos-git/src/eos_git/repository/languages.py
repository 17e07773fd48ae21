"""Name the language of a file: by its name, or by its content where languages share a suffix."""

import re
from functools import lru_cache

from identify import identify

from eos_core.technologies import canonical

_FORMATS = {"JSON", "YAML", "XML", "Markdown"}
_TAG_NAMES = {
    "tsx": "TypeScript",
    "jsx": "JavaScript",
    "proto": "Protocol Buffers",
    "tex": "LaTeX",
    "objective-c++": "Objective-C",
    "system-verilog": "Verilog",
    "pascal": "Pascal",
    "vim": "Vim script",
    "vb": "Visual Basic",
}
_OBJECTIVE_C = r"^\s*(?:#\s*import\b|@(?:interface|implementation|protocol|import)\b)"
_PROLOG = r"^:-|^[a-z]\w*(?:\(.*\))?\s*:-|^[a-z]\w*\(.*\)\.\s*$"
_PERL = r"^#!.*perl|^\s*(?:use (?:strict|warnings)|my [$@%(])"
_PASCAL = r"(?i)^\s*(?:program|unit) \w+;"
_FORTRAN = (r"(?i)^\s+(?:program|subroutine|implicit) \w", "Fortran")
_XML = r"\A\s*<(?:\?xml|map\b)"
# For each shared suffix, the first sign that a file shows decides. An empty sign always does, and
# None stands for no language that anyone would list, such as a translation or a C header.
_SHARED_SUFFIXES: dict[str, list[tuple[str, str | None]]] = {
    "m": [
        (_OBJECTIVE_C + r"|^#include\b", "Objective-C"),
        (r"^:- module", "Mercury"),
        (r"^\(\*|^BeginPackage\[", "Mathematica"),
        ("", "MATLAB"),
    ],
    "mm": [(_XML, None), ("", "Objective-C")],
    "h": [
        (_OBJECTIVE_C, "Objective-C"),
        (r"^\s*(?:class \w|namespace \w|template\s*<)|\bstd::", "C++"),
    ],
    "pl": [(_PERL, "Perl"), (_PROLOG, "Prolog"), ("", "Perl")],
    "pro": [(_PROLOG, "Prolog")],
    "v": [
        (r"\bendmodule\b|^\s*`(?:timescale|define|include)|^module \w+\s*[#(;]", "Verilog"),
        (r"^\s*(?:Require|Theorem|Lemma|Inductive|Definition|Qed)\b", "Coq"),
        (r"^(?:pub )?fn ", "V"),
        ("", "Verilog"),
    ],
    "r": [(r"(?i)^rebol\s*\[", "Rebol"), (r"^#include\b|^resource '", None), ("", "R")],
    "ts": [(_XML + r"|\x00", None), ("", "TypeScript")],
    "tsx": [(_XML, None), ("", "TypeScript")],
    "rs": [(r"^#pragma (?:version|rs)\b", "RenderScript"), (_XML, None), ("", "Rust")],
    "cs": [(r"^!\w+ methodsFor:", "Smalltalk"), ("", "C#")],
    "hh": [(r"<\?hh", "Hack"), ("", "C++")],
    "gd": [(r"^(?:extends|class_name|func) ", "GDScript")],
    "cl": [(r"\b(?:__)?kernel void\b", "OpenCL"), (r"^\(def", "Common Lisp")],
    "f": [_FORTRAN],
    "for": [_FORTRAN],
    "fs": [(r"^\s*#version\b|\bgl_Frag|^uniform ", "GLSL"), (r"^: \S", "Forth"), ("", "F#")],
    "pp": [(_PASCAL, "Pascal"), ("", "Puppet")],
    "sc": [(r"\bSynthDef\b|\.ar\(", "SuperCollider"), ("", "Scala")],
    "d": [(r"^(?:module [\w.]+;|import std\b)", "D")],
    "inc": [(r"<\?php", "PHP")],
    "cls": [
        (r"\\(?:ProvidesClass|NeedsTeXFormat)", None),
        (r"^Attribute VB_", "VBA"),
        (r"(?i)^\s*(?:public|global|private)\b.*\bclass\b", "Apex"),
    ],
}


def file_tags(path: str) -> frozenset[str]:
    """What `identify` knows of a file by its name, such as `text` and `python`."""
    name = path.rpartition("/")[2]
    return _tags_of_name("file." + name.rpartition(".")[2] if "." in name[1:] else name)


def shares_its_suffix(path: str) -> bool:
    """Whether only a file's content can tell its language."""
    return _suffix(path) in _SHARED_SUFFIXES


def language(path: str, text: str = "") -> str | None:
    """The language that a file is written in. Data, build scripts and C headers tell none.

    Without its `text`, a file with a shared suffix is taken for the usual language.
    """
    if path.endswith((".gradle", ".gradle.kts")):
        return None
    if text and (signs := _SHARED_SUFFIXES.get(_suffix(path))):
        return next((name for sign, name in signs if re.search(sign, text[:8000], re.M)), None)
    return _language(file_tags(path))


def _suffix(path: str) -> str:
    return path.rpartition(".")[2].lower() if "." in path else ""


@lru_cache(maxsize=1024)
def _tags_of_name(name: str) -> frozenset[str]:
    return frozenset(identify.tags_from_filename(name))


@lru_cache(maxsize=1024)
def _language(tags: frozenset[str]) -> str | None:
    if {"header", "c"} <= tags:
        return None
    names = (_TAG_NAMES.get(tag) or canonical(tag) for tag in sorted(tags, reverse=True))
    return next((name for name in names if name and name not in _FORMATS), None)
