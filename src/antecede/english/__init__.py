"""Facts about English: words, pronouns, names and inflection."""
