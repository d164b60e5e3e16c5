"""Routes for crosswords."""

from fastapi import APIRouter

from wordlace.web.routes.crossword import clues, files, fills, grids

router = APIRouter(prefix="/crossword", tags=["Crosswords"])
for module in (grids, files, fills, clues):
    router.include_router(module.router)
