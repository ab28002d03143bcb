"""Folds a piece up in space, from its cut and fold lines alone."""

import itertools

import numpy as np
import shapely

from cutsheet.core.geometry import flatten


def regions(piece):
    """The polygons that the folds divide the piece into."""
    lines = [shapely.LineString(line) for line in flatten(piece.folds)] + [shapely.LinearRing(piece.outline.corners)]
    return list(shapely.polygonize(shapely.unary_union(lines, grid_size=1e-5).geoms).geoms)


def corners(polygon):
    return np.array(polygon.simplify(1e-3).exterior.coords[:-1])


def fold(faces, angles):
    """Each face's corners in space, with its folds bent by `angles` (radians, in the order that they are met)."""
    placed, bends = {0: (np.eye(3), np.zeros(3))}, iter(angles)
    while len(placed) < len(faces):
        for parent, child in itertools.product(list(placed), range(len(faces))):
            hinge = faces[parent].intersection(faces[child])
            if child not in placed and hinge.length > 1:
                start, end = (np.array([*point, 0]) for point in hinge.coords)
                axis = (end - start) / np.linalg.norm(end - start)
                axis *= np.sign(np.cross(axis, np.array([*faces[child].centroid.coords[0], 0]) - start)[2])
                k, angle = np.cross(np.eye(3), axis), next(bends)
                turn = np.eye(3) + np.sin(angle) * k + (1 - np.cos(angle)) * k @ k
                matrix, shift = placed[parent]
                placed[child] = matrix @ turn, matrix @ (start - turn @ start) + shift
    flat = [np.pad(corners(face), ((0, 0), (0, 1))) for face in faces]
    return [points @ placed[i][0].T + placed[i][1] for i, points in enumerate(flat)]
