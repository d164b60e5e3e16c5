"""Routes for crosswords."""

from fastapi import APIRouter

from wordlace.web.routes.crossword import checks, clues, designs, files, fills, grids, words

router = APIRouter(prefix="/crossword", tags=["Crosswords"])
for module in (grids, files, fills, designs, checks, clues, words):
    router.include_router(module.router)
