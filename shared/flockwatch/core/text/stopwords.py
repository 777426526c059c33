"""Words that say nothing of a text's subject."""

import unicodedata
from functools import cache

import stop_words

# The library's English list is made for web search and drops "ai", "research" and "computer".
_ENGLISH = """
a about above after again against all almost already also always am an and another any anyone
anything are aren't around as at be because been before being below between both but by came can
can't cannot come could couldn't did didn't do does doesn't doing don't done dont down during each
else even ever every everyone everything few for from get gets getting going gonna got had hadn't
has hasn't have haven't having he he'd he'll her here hers herself him himself his how however i
i'd i'll i'm i've if im in into is isn't it it'll its itself just let like made make many may maybe
me might more most much must my myself never no nor not now of off oh ok on once one only onto or
other our ours ourselves out over own please quite rather really said same say says see she she'd
she'll should shouldn't since so some someone something still such than thank thanks that the their
theirs them themselves then there these they they'd they'll they're they've thing things this those
though through to too under until up upon us very want was wasn't way we we'd we'll we're we've well
went were weren't what when where whether which while who whom whose why will with within without
won't would wouldn't yeah yes yet you you'd you'll you're you've your yours yourself
amp cc e.g etc http https i.e lol mt rt via vs www
"""

# Stop words of some language that name a subject in English or in computing.
_SUBJECTS = """
ada ai allah api ar asia asian aura c cam car care cat ci cv design dice dock dog door embargo eu
face fan font force go god hat io mayor med mint mod mode oman ops os parole qa r sale sea sedan sex
soc solo song soy tempo ui usa ux vice vr war
"""


@cache
def stop_terms() -> list[str]:
    """The stop words of English and 32 other languages, in the form that terms take."""
    others = (language for language in stop_words.AVAILABLE_LANGUAGES if language != "english")
    words = {word for language in others for word in stop_words.get_stop_words(language)}
    folded = {unicodedata.normalize("NFKC", word).lower() for word in words}
    return sorted(folded.difference(_SUBJECTS.split()).union(_ENGLISH.split()))
