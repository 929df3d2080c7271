"""Bots that play through the public client, from `actions` and their own seat's view."""

from errante.bots.bot import Bot
from errante.bots.seat import play_seat

__all__ = ["Bot", "play_seat"]
