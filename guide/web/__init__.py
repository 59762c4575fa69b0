"""Keeps the released import path `guide.ui.web.app:create_app`."""
