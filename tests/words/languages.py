"""A few real words of some languages, as a spelling dictionary writes them."""

_words = str.split

DUTCH = _words("""
    aardbei afwassen blijven boodschappen buiten dichtbij eenvoudig fiets gebouw gezellig huwelijk
    ijverig keuken kwijt leeuw moeilijk nieuws oorlog ruimte schrijven sneeuw tuinen uitzicht verkeer
    vrijheid wedstrijd zeker ziekenhuis zwemmen huis kaas zee ei ui
""")
FRENCH = _words("""
    aujourd beaucoup bientôt chaque cheveux connaître déjà écureuil été feuille fromage grenouille
    heureux journée lumière maison mangeaient oiseau parlerions peuvent quelque rivière soleil toujours
    travaillez voulions yeux zèbre
""")
SWEDISH = ["hus", "båt", "bät", "öra", "år", "rå", "ål", "lås", "sål", "bar", "bår", "bär"]
CATALAN = _words("""
    aigua any caçador camí cançó casa col·legi cosa dia dona escola feina finestra gos lluna mare
    muntanya nit pare platja poble quatre roda sol taula terra temps vida
""")


def as_file(words):
    return "".join(f"{word}\n" for word in words).encode()
