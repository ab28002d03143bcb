"""Which way text runs, by the Unicode bidirectional algorithm."""

from __future__ import annotations


def embedding_levels(text: str, base: int | None = None) -> tuple[int, list[int]]:
    """The paragraph's level, found from its first letter unless it is given, and each character's. Odd levels run
    right to left. The library predates isolates and stumbles on unassigned characters, so replace those first."""
    from bidi import algorithm

    base = algorithm.get_base_level(text) if base is None else base
    storage = algorithm.get_empty_storage() | {"base_level": base, "base_dir": "LR"[base]}
    algorithm.get_embedding_levels(text, storage)
    characters = list(storage["chars"])
    algorithm.explicit_embed_and_overrides(storage, False)
    algorithm.resolve_weak_types(storage, False)
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    levels: list[int] = []
    for entry in characters:  # joiners are left out of the algorithm, and go with what they follow
        levels.append(levels[-1] if entry["orig"] == "BN" and levels else entry["level"])
    return base, levels
