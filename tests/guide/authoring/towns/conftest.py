from tests.guide.authoring.texts.conftest import copy_of, run, saved

__all__ = ["copy_of", "run", "saved"]
