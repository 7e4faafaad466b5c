"""Microplanet for Gymnasium."""
