"""Inverts a large matrix in little memory. NumPy alone takes seven times the matrix's size."""

import numpy as np

from handrail.reading.local.cache import Array

SMALL = 400


def invert_in_place(matrix: Array) -> Array:
    """By halves, through the Schur complement. It has to be symmetric and positive definite."""
    if len(matrix) <= SMALL:
        matrix[:] = np.linalg.inv(matrix)
        return matrix
    half = len(matrix) // 2
    first, corner, second = matrix[:half, :half], matrix[:half, half:], matrix[half:, half:]
    carried = invert_in_place(first) @ corner
    second -= corner.T @ carried
    corner[:] = -carried @ invert_in_place(second)
    first -= corner @ carried.T
    matrix[half:, :half] = corner.T
    return matrix
