"""The made-up names of each language.

They are not in a .po file, because a player's steady name is picked by position, and any change to a list in
`BY_LANGUAGE` renames players. They were written by a language model. The words are not all translations: "blaireau",
for one, is an insult.
"""

_GERMAN_STEMS = (
    "Mutig Flink Schlau Ruhig Heiter Klug Gemütlich Neugierig Tapfer Freundlich Sanft Fröhlich Lustig Lieb Glücklich "
    "Munter"
)
# An adjective lists its masculine, feminine and neuter forms with slashes, or has one form for all.
_ADJECTIVES = {
    "en": "Brave Bouncy Bright Calm Cheery Clever Cosy Curious Daring Friendly Gentle Happy Jolly Kind Lucky Merry",
    "de": " ".join(f"{stem}er/{stem}e/{stem}es" for stem in _GERMAN_STEMS.split()),
    "es": "Valiente Saltarín/Saltarina Brillante Tranquilo/Tranquila Risueño/Risueña Ingenioso/Ingeniosa "
    "Soñador/Soñadora Curioso/Curiosa Audaz Amistoso/Amistosa Gentil Feliz Divertido/Divertida Amable "
    "Afortunado/Afortunada Alegre",
    "fr": "Courageux/Courageuse Bondissant/Bondissante Brillant/Brillante Calme Souriant/Souriante "
    "Astucieux/Astucieuse Rêveur/Rêveuse Curieux/Curieuse Intrépide Amical/Amicale Sage Heureux/Heureuse "
    "Rigolo/Rigolote Aimable Chanceux/Chanceuse Joyeux/Joyeuse",
}
_NOUN_FIRST = ("es", "fr")


def _combine(**nouns: str) -> dict[str, tuple[str, ...]]:
    """Return, for each language, every adjective with every noun, in the form that the noun's gender calls for.

    A noun is masculine unless it ends in `:f` or `:n`.
    """

    def name(language: str, forms: list[str], marked: str) -> str:
        noun, _, gender = marked.partition(":")
        adjective = forms["mfn".index(gender or "m") % len(forms)]
        return f"{noun} {adjective}" if language in _NOUN_FIRST else f"{adjective} {noun}"

    return {
        language: tuple(
            name(language, forms.split("/"), noun) for forms in _ADJECTIVES[language].split() for noun in words.split()
        )
        for language, words in nouns.items()
    }


BY_LANGUAGE = _combine(
    en="Badger Bear Dolphin Elephant Fox Frog Giraffe Hedgehog Koala Lion Otter Owl Panda Penguin Tiger Zebra",
    de="Dachs Bär Delfin Elefant Fuchs Frosch Giraffe:f Igel Koala Löwe Otter Eule:f Panda Pinguin Tiger Zebra:n",
    es="Tejón Oso Delfín Elefante Zorro Rana:f Jirafa:f Erizo Koala León Nutria:f Búho Panda Pingüino Tigre Cebra:f",
    fr="Écureuil Ours Dauphin Éléphant Renard Grenouille:f Girafe:f Hérisson Koala Lion Loutre:f Hibou Panda Pingouin "
    "Tigre Zèbre",
)
# A suggested name is said beside the cards and beside any picture, so it names no animal and none of the pictures.
SUGGESTED = _combine(
    en="Balloon Boat Bubble Button Cloud Crayon Drum Kite Lantern Marble Pebble Trumpet",
    de="Ballon Boot:n Flocke:f Knopf Wolke:f Buntstift Trommel:f Kreisel Laterne:f Murmel:f Kiesel Trompete:f",
    es="Globo Barquito Burbuja:f Copito Nube:f Lápiz Tambor Peonza:f Farolillo Canica:f Piedrita:f Trompeta:f",
    fr="Ballon Bateau Bulle:f Flocon Nuage Crayon Tambour Toupie:f Lanterne:f Perle:f Galet Trompette:f",
)
_ALL = {name.casefold() for names in (*BY_LANGUAGE.values(), *SUGGESTED.values()) for name in names}


def nearest(language: str) -> str:
    """Return the nearest language that has names, such as es for es-mx, or else English."""
    base = language.lower().partition("-")[0]
    return base if base in BY_LANGUAGE else "en"


def of(language: str) -> tuple[str, ...]:
    return BY_LANGUAGE[nearest(language)]


def suggested(language: str) -> tuple[str, ...]:
    return SUGGESTED[nearest(language)]


def holds(name: str) -> bool:
    """Return whether a name is one of the made-up names, in any language and any letter case."""
    return name.casefold() in _ALL
