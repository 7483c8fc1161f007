"""The made-up names of each language.

They are not in a .po file, because a player's name is picked by position, and any change to a list renames players.
They were written by a language model. The words are not all translations: "blaireau", for one, is an insult.
"""


def _combine(pattern: str, adjectives: str, animals: str) -> tuple[str, ...]:
    """Return every adjective with every animal, in the form that the animal's gender calls for.

    An adjective lists its masculine, feminine and neuter forms with slashes, or has one form for all.
    An animal is masculine unless it ends in `:f` or `:n`.
    """
    return tuple(
        pattern.format(adjective=forms["mfn".index(gender or "m") % len(forms)], animal=animal)
        for forms in (each.split("/") for each in adjectives.split())
        for animal, _, gender in (each.partition(":") for each in animals.split())
    )


_GERMAN_STEMS = (
    "Mutig Flink Schlau Ruhig Heiter Klug Gemütlich Neugierig Tapfer Freundlich Sanft Fröhlich Lustig Lieb Glücklich "
    "Munter"
)

BY_LANGUAGE = {
    "en": _combine(
        "{adjective} {animal}",
        "Brave Bouncy Bright Calm Cheery Clever Cosy Curious Daring Friendly Gentle Happy Jolly Kind Lucky Merry",
        "Badger Bear Dolphin Elephant Fox Frog Giraffe Hedgehog Koala Lion Otter Owl Panda Penguin Tiger Zebra",
    ),
    "de": _combine(
        "{adjective} {animal}",
        " ".join(f"{stem}er/{stem}e/{stem}es" for stem in _GERMAN_STEMS.split()),
        "Dachs Bär Delfin Elefant Fuchs Frosch Giraffe:f Igel Koala Löwe Otter Eule:f Panda Pinguin Tiger Zebra:n",
    ),
    "es": _combine(
        "{animal} {adjective}",
        "Valiente Saltarín/Saltarina Brillante Tranquilo/Tranquila Risueño/Risueña Ingenioso/Ingeniosa "
        "Soñador/Soñadora Curioso/Curiosa Audaz Amistoso/Amistosa Gentil Feliz Divertido/Divertida Amable "
        "Afortunado/Afortunada Alegre",
        "Tejón Oso Delfín Elefante Zorro Rana:f Jirafa:f Erizo Koala León Nutria:f Búho Panda Pingüino Tigre Cebra:f",
    ),
    "fr": _combine(
        "{animal} {adjective}",
        "Courageux/Courageuse Bondissant/Bondissante Brillant/Brillante Calme Souriant/Souriante Astucieux/Astucieuse "
        "Rêveur/Rêveuse Curieux/Curieuse Intrépide Amical/Amicale Sage Heureux/Heureuse Rigolo/Rigolote Aimable "
        "Chanceux/Chanceuse Joyeux/Joyeuse",
        "Écureuil Ours Dauphin Éléphant Renard Grenouille:f Girafe:f Hérisson Koala Lion Loutre:f Hibou Panda Pingouin "
        "Tigre Zèbre",
    ),
}
_ALL = {name.casefold() for names in BY_LANGUAGE.values() for name in names}


def nearest(language: str) -> str:
    """Return the nearest language that has names, such as es for es-mx, or else English."""
    base = language.lower().partition("-")[0]
    return base if base in BY_LANGUAGE else "en"


def of(language: str) -> tuple[str, ...]:
    return BY_LANGUAGE[nearest(language)]


def holds(name: str) -> bool:
    """Return whether a name is one of the made-up names, in any language and any letter case."""
    return name.casefold() in _ALL
