"""This package gives verdicts on the deals and results that the user brings."""
