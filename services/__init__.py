"""Use cases: authorise, load, apply a rule, save and journal, in one transaction each."""
