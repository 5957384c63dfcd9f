"""The profile names of the house bots: beasts and dwarves of the Eddas."""

REGULARS = (
    *("Huginn", "Muninn", "Geri", "Freki", "Sleipnir", "Ratatosk"),
    *("Heidrun", "Audumbla", "Gullinbursti", "Skinfaxi", "Hrimfaxi", "Vedrfolnir"),
)
NAMES = (
    *REGULARS,
    *("Alsvid", "Arvak", "Andvari", "Austri", "Blid", "Brokk", "Dain", "Draupnir", "Duneyr"),
    *("Durathror", "Dvalin", "Eikthyrnir", "Eitri", "Falhofnir", "Fjalar", "Frosti", "Galar"),
    *("Garm", "Ginnar", "Gisl", "Glad", "Glaer", "Goin", "Grabak", "Grani", "Gullfaxi", "Gulltopp"),
    *("Gyllir", "Habrok", "Hati", "Hildisvini", "Hofvarpnir", "Lettfeti", "Lofar", "Moin"),
    *("Nidhogg", "Nordri", "Nyrad", "Ofnir", "Regin", "Saehrimnir", "Silfrintopp", "Sindri"),
    *("Sinir", "Skoll", "Sudri", "Svadilfari", "Svafnir", "Tanngnjost", "Tanngrisnir", "Vestri"),
    "Vidofnir",
)
"""Enough for the largest Friendly."""
