"""The released import path of the web pages."""

from guide.ui.web.app import create_app as create_app
