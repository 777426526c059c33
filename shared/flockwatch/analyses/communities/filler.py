"""English words that say nothing of a subject, and so describe no group.

They are no stop words, since they can set a group's texts apart: those who post the morning after
an event write "last night".
"""

_WHEN = """
today tonight tomorrow yesterday morning evening night day days week weeks weekend month months year
years time times hour hours minutes last next first soon later ago
"""
_JUDGEMENTS = """
good great best better bad worse worst nice awesome amazing big little new old real right wrong sure
true happy sorry dear actually probably definitely pretty
"""
_LIGHT_VERBS = """
go goes gone comes coming makes making take takes took give gives given put keep tell told ask asks
asked think thinks thought know knows knew saw seen look looks looking watch watching watched wants
need needs love feel hope try trying use used check stop wait
"""
_CHATTER = "people person folks guy guys stuff lot back y'all lmao omg wow okay hey wanna"

FILLER = f"{_WHEN} {_JUDGEMENTS} {_LIGHT_VERBS} {_CHATTER}".split()
