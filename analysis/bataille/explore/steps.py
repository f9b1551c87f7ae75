"""This is the former home of `deals_per_step`."""

from bataille.explore.sampler import deals_per_step

__all__ = ["deals_per_step"]
