"""The words of a new page or box, in the languages that Cutsheet speaks."""

_ENGLISH = ("Player", "Round", "Total", "Say what the game is about.")
_OTHERS = {
    "de": ("Spieler", "Runde", "Summe", "Beschreibe das Spiel."),
    "es": ("Jugador", "Ronda", "Total", "Di de qué trata el juego."),
    "fr": ("Joueur", "Manche", "Total", "Dites de quoi parle le jeu."),
    "it": ("Giocatore", "Turno", "Totale", "Racconta di cosa parla il gioco."),
}


def starter_words(language: str) -> dict[str, str]:
    """By their English."""
    own = _OTHERS.get(language.lower().replace("_", "-").partition("-")[0], _ENGLISH)
    return dict(zip(_ENGLISH, own, strict=True))
