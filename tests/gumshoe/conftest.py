import pytest


@pytest.fixture
def game(new_game):
    return new_game("gumshoe")
