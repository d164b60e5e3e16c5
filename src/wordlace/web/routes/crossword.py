"""Routes for crosswords."""

from fastapi import APIRouter

router = APIRouter(prefix="/crossword", tags=["Crosswords"])
