"""Documents from Penn trees, so that tests of the classic resolvers don't depend on the parser."""

from antecede.formats import penn
from antecede.formats.chunks import Chunk


def parsed(*trees):
    return penn.parse(Chunk("\n".join(trees), "trees"))


def chains(document):
    return [[mention.text for mention in entity.mentions] for entity in document.entities]


def clause(subject, verb, rest=""):
    return f"(S {subject} (VP (VBD {verb}) {rest}) (. .))"


def name(words):
    return "(NP " + " ".join(f"(NNP {word})" for word in words.split()) + ")"


def the(words, tag="NN"):
    *adjectives, noun = words.split()
    return "(NP (DT the) " + "".join(f"(JJ {word}) " for word in adjectives) + f"({tag} {noun}))"


def pronoun(word):
    return f"(NP (PRP {word}))"
