"""Turn a user's options, typed deals and files into cases: deals with their rules, limits and seed."""
