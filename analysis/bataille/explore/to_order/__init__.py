"""Deals to order: the first seeds whose games meet some conditions."""
