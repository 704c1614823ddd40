"""The forms of English nouns and verbs."""

import re

_IRREGULAR_VERBS = """
arise:arose:arisen awake:awoke:awoken bear:bore:borne/born beat:beat:beaten become:became:become
begin:began:begun bend:bent:bent bet:bet:bet bid:bade:bidden bind:bound:bound bite:bit:bitten bleed:bled:bled
blow:blew:blown break:broke:broken breed:bred:bred bring:brought:brought build:built:built burn:burnt:burnt
burst:burst:burst buy:bought:bought cast:cast:cast catch:caught:caught choose:chose:chosen cling:clung:clung
come:came:come cost:cost:cost creep:crept:crept cut:cut:cut deal:dealt:dealt dig:dug:dug do:did:done
draw:drew:drawn dream:dreamt:dreamt drink:drank:drunk drive:drove:driven dwell:dwelt:dwelt eat:ate:eaten
fall:fell:fallen feed:fed:fed feel:felt:felt fight:fought:fought find:found:found flee:fled:fled
fling:flung:flung fly:flew:flown forbid:forbade:forbidden foresee:foresaw:foreseen forget:forgot:forgotten
forgive:forgave:forgiven freeze:froze:frozen get:got:got/gotten give:gave:given go:went:gone grow:grew:grown
hang:hung:hung have:had:had hear:heard:heard hide:hid:hidden hit:hit:hit hold:held:held hurt:hurt:hurt
keep:kept:kept kneel:knelt:knelt know:knew:known lay:laid:laid lead:led:led leap:leapt:leapt
learn:learnt:learnt leave:left:left lend:lent:lent let:let:let lie:lay:lain light:lit:lit lose:lost:lost
make:made:made mean:meant:meant meet:met:met mistake:mistook:mistaken overcome:overcame:overcome
overhear:overheard:overheard oversee:oversaw:overseen overtake:overtook:overtaken pay:paid:paid put:put:put
quit:quit:quit read:read:read rebuild:rebuilt:rebuilt rewrite:rewrote:rewritten ride:rode:ridden
ring:rang:rung rise:rose:risen run:ran:run say:said:said see:saw:seen seek:sought:sought sell:sold:sold
send:sent:sent set:set:set shake:shook:shaken shed:shed:shed shine:shone:shone shoot:shot:shot
show:showed:shown shrink:shrank:shrunk shut:shut:shut sing:sang:sung sink:sank:sunk sit:sat:sat
sleep:slept:slept slide:slid:slid speak:spoke:spoken speed:sped:sped spend:spent:spent spin:spun:spun
split:split:split spread:spread:spread spring:sprang:sprung stand:stood:stood steal:stole:stolen
stick:stuck:stuck sting:stung:stung stride:strode:stridden strike:struck:struck strive:strove:striven
swear:swore:sworn sweep:swept:swept swim:swam:swum swing:swung:swung take:took:taken teach:taught:taught
tear:tore:torn tell:told:told think:thought:thought throw:threw:thrown understand:understood:understood
undertake:undertook:undertaken upset:upset:upset wake:woke:woken wear:wore:worn weave:wove:woven
weep:wept:wept win:won:won withdraw:withdrew:withdrawn write:wrote:written
"""
_PARTS = [verb.split(":") for verb in _IRREGULAR_VERBS.split()]
_PASTS = frozenset(past for _, past, _ in _PARTS)
_PARTICIPLES = frozenset(form for *_, forms in _PARTS for form in forms.split("/")) | {"been"}
_SINGULAR_VERBS = {"are": "is", "were": "was", "have": "has", "do": "does", "go": "goes"}
_REGULAR_PAST = re.compile(r".*(?:[^e]ed|[gcf]reed|anteed)")
_PLURAL_ENDING = re.compile(r".*(?:[^siu'’]s|(?<!hu)men|people|children|folk|ese)")

MODALS = frozenset("can cannot could may might must ought shall should will would".split())
IRREGULAR_PLURALS = {
    **dict(pair.split(":") for pair in "men:man women:woman children:child feet:foot teeth:tooth".split()),
    **dict(pair.split(":") for pair in "mice:mouse geese:goose oxen:ox wolves:wolf wives:wife".split()),
}
BASE_FORMS = {form: base for base, *forms in _PARTS for form in "/".join(forms).split("/")}
_UNMARKED_PLURALS = frozenset(
    "police cattle sheep deer fish salmon moose aircraft offspring data media criteria phenomena bacteria "
    "larvae algae fungi alumni stimuli nuclei personnel clergy gentry youth poor rich young elderly dead "
    "living wounded homeless british english french dutch irish welsh spanish swiss two three four five "
    "menus gurus emus taxis skis israelis iraqis pakistanis saudis nazis".split()
)


def is_past(word: str) -> bool:
    return word in _PASTS or _REGULAR_PAST.fullmatch(word) is not None


def is_participle(word: str) -> bool:
    return word in _PARTICIPLES or _REGULAR_PAST.fullmatch(word) is not None


def may_be_plural(noun: str) -> bool:
    noun = noun.lower()
    return noun in IRREGULAR_PLURALS or noun in _UNMARKED_PLURALS or bool(_PLURAL_ENDING.fullmatch(noun))


def singular_verb(verb: str) -> str:
    """The form that follows "she", from the lower-case form that follows "they"."""
    if verb.endswith(("n't", "n’t")):
        return _SINGULAR_VERBS.get(verb[:-3], verb[:-3]) + verb[-3:]
    if verb in _SINGULAR_VERBS:
        return _SINGULAR_VERBS[verb]
    if verb.endswith(("s", "x", "z", "ch", "sh", "o")) and not verb.endswith("oo"):
        return verb + "es"
    if verb.endswith("y") and verb[-2:-1] not in "aeiou":
        return verb[:-1] + "ies"
    return verb + "s"


def possessive(name: str, plural: bool, apostrophe: str = "'") -> str:
    if name.endswith(("'s", "’s")):
        return name
    return name + apostrophe + ("" if plural and name.endswith("s") else "s")


def capitalised(phrase: str) -> str:
    """For the start of a sentence. A word like "eBay" keeps its own capitals."""
    return phrase[0].upper() + phrase[1:] if phrase.split(" ", 1)[0].islower() else phrase
