"""Morton's (2000) maximum-entropy models and rules, as published and with their gaps closed."""
