"""The resolvers, behind one interface."""
